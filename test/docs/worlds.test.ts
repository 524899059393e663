// A ```yaml block is a world. Its fence may say that it is only `part` of one, or a `node`, or `wrong` on purpose.
import { expect, test } from "vitest";
import { Node } from "../../schemas/node.ts";
import { World } from "../../schemas/world.ts";
import { readDocument } from "../../src/document/read.ts";
import { validate } from "../../src/document/validate.ts";
import { createScene, Refusal } from "../../src/index.ts";
import { blocksOf, PAGES } from "./pages.ts";

/** Stands in for the TypeScript that a page shows beside its world. */
const tasksIn = (code) =>
  Object.fromEntries([...code.matchAll(/\btask: (\w+)/g)].map(([, name]) => [name, { update: () => "running" }]));

const start = (code) => createScene(code, { tasks: tasksIn(code) });

/** A part may give durations in game time, which need a clock. */
const DAY_LENGTH = 1_440;

const CHECKS = {
  yaml: (code) => expect(start(code).advance(60).events({ type: "error" })).toEqual([]),
  "yaml part": (code) => expect(validate(World, readDocument(code), "", DAY_LENGTH)).toBeDefined(),
  "yaml node": (code) => expect(validate(Node, readDocument(code))).toBeDefined(),
  "yaml wrong": (code) => expect(() => start(code)).toThrow(Refusal),
};

for (const [info, check] of Object.entries(CHECKS)) {
  for (const { file, line, code } of blocksOf(info)) test(`${info} at ${file}:${line}`, () => check(code));
}

test("no world or snippet escapes by the spelling of its fence", () => {
  const fences = PAGES.flatMap(({ blocks }) => blocks).filter(({ info }) => /^(ya?ml|ts|typescript)/i.test(info));
  expect(fences.filter(({ info }) => info !== "ts" && !(info in CHECKS))).toEqual([]);
});

test("the README's baker knows a player the second time", () => {
  const town = start(blocksOf("yaml")[0].code);
  town.apply({ type: "putEntity", entity: "ana", body: { at: [4, 1], player: true } });
  for (let visits = 0; visits < 2; visits++) town.advance(10).offer("mara", { kind: "Greet", source: "ana" });
  const said = town.advance(10).events({ type: "said" });
  expect(said.map(({ text }) => text)).toEqual(["A new face!", "Back again, ana?"]);
});
