import { expect, test } from "vitest";
import { example } from "./example.ts";

test("commuters stop at the juggler, clap, and walk on", () => {
  const street = example("market-street").advance(60);
  const watchers = street
    .events("interrupt.ended")
    .filter(({ kind, outcome }) => kind === "WatchPerformer" && outcome === "success");
  expect(watchers.length).toBeGreaterThan(3);
  for (const { agent } of watchers) expect(street.actionNames(agent).join(" ")).toMatch(/(walk\w+) clap \1/);
});

test("Mara leaves a shelf to serve a player, and goes back to that shelf", () => {
  const street = example("market-street", "mara").advance(6);
  const shelf = street.agent("mara").at;
  street.put("pat", { player: true, at: [6.5, 4.5] }).advance(12);
  expect(street.actionNames("mara")).toEqual(["restock", "serve", "restock"]);
  expect(street.agent("mara")).toMatchObject({ at: shelf, blackboard: { sales: 1 } });
});

test("a commotion startles Mara, whatever she is doing", () => {
  const street = example("market-street").advance(6);
  expect(street.offer("Commotion", "mara").accepted).toBe(true);
  expect(street.advance(1).agent("mara").action.name).toBe("startle");
});

test("by the evening everyone has eaten, the shop has had customers, and Mara's shift is over", () => {
  const street = example("market-street").advance(480);
  for (const { id } of street.scene.agents().agents) expect(street.actionNames(id)).toContain("eat");
  expect(street.keys("mara").sales).toBeGreaterThan(5);
  expect(street.events("shift.ended")).toMatchObject([{ agent: "mara", t: 450 }]);
  expect(street.offer("ServeCustomer", "mara").accepted).toBe(false);
});
