import { expect, test } from "vitest";
import { Cloud } from "./simulation/cloud.ts";
import { INJECTED } from "./simulation/simulated-object.ts";
import { commanding, putting } from "./support/asks.ts";

test.each([
  ["lostOnTheWay", INJECTED],
  ["late", "did not answer in time"],
])("a call to another scene that is %s is logged with its cause", async (passage, cause) => {
  const cloud = new Cloud();
  await cloud.call("hill", putting({ archetypes: { cat: {} }, agents: [{ id: "tom", archetype: "cat" }] }));
  cloud.passages = [passage];
  await cloud.call("hill", commanding({ type: "travel", agent: "tom", body: { to: "harbour" } }));
  await cloud.wait(20_000);
  expect(JSON.parse(cloud.logs[0])).toMatchObject({
    level: "warn",
    to: "harbour",
    cause: expect.stringContaining(cause),
  });
});
