import { expect, test } from "vitest";
import { parse } from "yaml";
import { createScene, defineWorld, node } from "../../src/index.ts";
import { LANGUAGE } from "../../src/world/features.ts";
import bakery from "../../template/world.yaml?raw";

test("every kind of node has a builder, which gives that kind", () => {
  // `for` alone is `wait` with another posture.
  const kinds = Object.keys(LANGUAGE.nodes).filter((kind) => kind !== "for");
  expect(Object.keys(node).sort()).toEqual(kinds.sort());
  for (const kind of kinds) expect(Object.keys(node[kind]([]))).toEqual([kind]);
});

test("a world in TypeScript is the document that its YAML is", () => {
  const workAt = (place, play, seconds) => node.goTo(place, { play, for: seconds });
  const world = defineWorld({
    ...parse(bakery),
    jobs: {
      baker: {
        shift: { from: "06:00", to: "18:00" },
        duties: [
          {
            name: "bake",
            steps: [workAt("table", "knead", 6), workAt("oven", "bake", 8), node.set({ loaves: "loaves + 1" })],
          },
        ],
        offShift: [workAt("bed", "sleep", 60)],
      },
    },
    reactions: [{ on: "Greet", steps: [node.play("wave", { for: 2 })] }],
  });
  expect(world).toStrictEqual(parse(bakery));
  expect(createScene(world).advance(60).events()).toEqual(createScene(bakery).advance(60).events());
});

test("children come from any iterable", () => {
  function* waits() {
    yield node.wait(1);
    yield node.wait(2);
  }
  const list = [{ wait: 1 }, { wait: 2 }];
  expect(node.race(waits())).toStrictEqual({ race: list });
  expect(node.all(new Map(list.entries()).values())).toStrictEqual({ all: list });
  expect(node.wait(1, { finally: new Set([node.elect()]) })).toStrictEqual({ wait: 1, finally: [{ elect: true }] });
});

test("a loop's child goes under `do`", () => {
  expect(node.retry(3, node.chance(0.5), { name: "luck" })).toStrictEqual({
    retry: 3,
    do: { chance: 0.5 },
    name: "luck",
  });
});

test("an option that is undefined is left out, as a subtree's optional argument often is", () => {
  expect(node.goTo("gate", { when: undefined, for: 0 })).toStrictEqual({ goTo: "gate", for: 0 });
});
