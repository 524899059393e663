import { expect, test } from "vitest";
import { readWorld } from "../../src/cli/project/world-file.ts";
import { createScene } from "../../src/index.ts";

const { document } = await readWorld("examples/inn/world.yaml");

function visit(at) {
  const inn = createScene(document);
  inn.apply({ type: "putEntity", entity: "ada", body: { at, player: true, tags: ["player"] } });
  return inn;
}
const saidBy = (inn, agent) => inn.events({ type: "said", agent }).map(({ line }) => line);

test("every guest sleeps upstairs and comes down again, with no warning or error", () => {
  const inn = createScene(document);
  const seen = new Set();
  for (let second = 0; second < 200; second++) {
    for (const { id, action, at } of inn.advance(1).agents()) {
      if (action?.play === "sleep" && at[2] === 3.2) seen.add(`${id} up`);
      if (seen.has(`${id} up`) && at[2] === 0) seen.add(`${id} down`);
    }
  }
  expect([seen.size, inn.warnings, inn.events({ type: "error" })]).toEqual([8, [], []]);
});

test("the keeper serves a player at the bar", () => {
  expect(saidBy(visit([4, 6.5]).advance(15), "hilda")).toEqual(["serve"]);
});

test("the guard hears a player under his feet, and sees one only upstairs", () => {
  const inn = visit([13, 3, 0]).advance(2);
  inn.apply({ type: "noise", body: { at: "ada", source: "ada" } });
  expect(saidBy(inn.advance(3), "bram")).toEqual(["heard"]);
  inn.apply({ type: "patchEntity", entity: "ada", body: { at: [13, 3, 3.2] } });
  expect(saidBy(inn.advance(1), "bram")).toEqual(["heard", "seen"]);
});
