// What takes the place of each duty, step and cooldown in a live update.
import { describe, expect, test } from "vitest";
import { act, sceneOf, withAnn } from "./scene-of.ts";
import { street, streetWorld } from "./street.ts";

const started = (world) => street(world).advance(3);
const update = (world) => ({ body: streetWorld(world) });
const job = (...duties) => ({ jobs: { work: { duties } } });

describe("among identical steps", () => {
  const [walk, bake, sweep] = [act("walk", 4), act("bake"), act("sweep")];
  const [baking, sweeping] = [{ steps: [walk, bake] }, { steps: [walk, sweep] }];
  const named = (name, duty) => ({ name, ...duty });

  // biome-ignore format: one edit to a line
  test.each([
    ["a named duty goes on when one is put before it", job(named("b", baking)), job(named("s", sweeping), named("b", baking))],
    ["an unnamed one does too", job(baking), job(sweeping, baking)],
    ["a step goes on when a later twin changes", job({ steps: [walk, bake, walk] }), job({ steps: [walk, bake, sweep] })],
    ["and when a twin is put before it", job(baking), job({ steps: [walk, sweep, walk, bake] })],
    ["and when a new duty opens as it does", job({ steps: [walk, bake, sweep] }), job({ steps: [walk, act("rest")] }, { steps: [walk, bake, bake] })],
    ["and when a duty that differs only by its `when` changes", job({ when: false, ...baking }, baking), job({ when: false, ...sweeping }, baking)],
    ["and when its duty both moves and changes", job(baking), job({ steps: [sweep] }, { steps: [walk, bake, bake] })],
  ])("%s", (_, before, after) => {
    expect(started(before).send("updateWorld", update(after)).advance(1).actions()).toEqual(["walk 0-4", "bake 4-"]);
  });

  test("a step goes on when an earlier twin is removed", () => {
    const play = started(job(sweeping, baking)).until(7);
    expect(
      play
        .send("updateWorld", update(job(baking)))
        .until(9)
        .actions()
        .slice(2),
    ).toEqual(["walk 5-9", "bake 9-"]);
  });

  test("the one that changed starts again, and does not jump to its twin", () => {
    const steps = (first) => job({ steps: [first, bake, walk, sweep] });
    const play = started(steps(walk)).send("updateWorld", update(steps(act("walk", 2))));
    expect(play.advance(3).actions()).toEqual(["walk 0-3 cancelled", "walk 3.1-5.1", "bake 5.1-"]);
  });

  test("one goes on when the twin just before it changes", () => {
    const play = started(job({ steps: [walk, walk, walk] })).until(5);
    expect(play.answer("updateWorld", update(job({ steps: [bake, walk, walk] }))).restarted).toEqual([]);
  });

  test("a duty that changed is not taken for its unchanged twin", () => {
    const duties = (first) => job(...[first, bake, walk, sweep].map((step) => ({ steps: [step] })));
    const play = started(duties(walk)).send("updateWorld", update(duties(act("walk", 2))));
    expect(play.advance(3).actions()).toEqual(["walk 0-3 cancelled", "walk 3.1-5.1", "bake 5.1-"]);
  });

  test("a duty that is removed is not carried on half way through the next", () => {
    const play = started(job({ steps: [bake, walk] }, { steps: [act("open"), sweep] }));
    play.send("updateWorld", update(job({ steps: [act("open"), sweep] })));
    expect(play.advance(0.5).actionNames()).toEqual(["bake", "walk", "open"]);
  });
});

test.each([
  ["another part of its step", 60, 3],
  ["the node itself", 30, 1],
])("a node's cooldown goes on through an edit to %s", (_, cooldown, length) => {
  const fighting = (cooldown, length) => ({
    work: [{ forever: { select: [act("special", 1, { cooldown }), act("basic", length)] } }],
  });
  const play = started(fighting(60, 1)).send("updateWorld", update(fighting(cooldown, length)));
  expect(
    play
      .until(61)
      .actions()
      .filter((action) => action.startsWith("special")),
  ).toEqual(["special 0-1", "special 61-"]);
});

test.each([
  ["steps are put before it", ["pay", "eat", "leave"], ["greet", "pay", "dine", "leave"], "dine"],
  ["steps before it go", ["pay", "eat", "leave"], ["dine", "leave"], "dine"],
  ["it goes", ["pay", "eat", "leave"], ["pay", "leave"], "leave"],
  ["it was the last, and goes", ["pay", "eat"], ["pay"], "rest"],
])("nothing done is done again when the running step changes and %s", (_, before, after, next) => {
  const meal = (names) => job({ steps: names.map((name) => act(name, 2)) }, { steps: [act("rest")] });
  const play = started(meal(before)).send("updateWorld", update(meal(after)));
  expect(play.advance(0.5).actionNames()).toEqual(["pay", "eat", next]);
});

test("no duty is skipped when the running one is removed", () => {
  const duties = (...names) => job(...names.map((name) => ({ steps: [act(name, 5)] })));
  const play = started(duties("a", "b", "c")).send("updateWorld", update(duties("b", "c")));
  expect(play.advance(1).actionNames()).toEqual(["a", "b"]);
});

describe("a cooldown stays with its own node", () => {
  const ring = (play) => act(play, 1, { cooldown: 100 });
  const rest = { steps: [act("rest", 2)] };
  const ringing = (each) => job({ steps: [{ fallback: [{ each, as: "what", do: ring("what") }, ...rest.steps] }] });
  const rung = (play) =>
    play
      .advance(9)
      .actionNames()
      .filter((name) => name !== "rest");

  test("when that is moved to another duty", () => {
    const play = started(job({ name: "a", steps: [ring("bell")] }, { name: "b", ...rest }));
    play.send("updateWorld", update(job({ name: "a", ...rest }, { name: "b", steps: [ring("bell")] })));
    expect(rung(play)).toEqual(["bell"]);
  });

  test("among copies that differ only by their arguments", () => {
    const play = started(ringing(["bell", "horn"])).send("updateWorld", update(ringing(["drum", "bell", "horn"])));
    expect(rung(play)).toEqual(["bell", "horn", "drum"]);
  });

  test("in a signal's handler", () => {
    const hurt = (...more) => ({ archetype: { on: { hit: [{ emit: "ouch", cooldown: 100 }, ...more] } } });
    const play = started(hurt())
      .signal("hit")
      .advance(1)
      .send("updateWorld", update(hurt({ elect: true })));
    expect(play.signal("hit").advance(1).emitted()).toEqual(["ouch 3.1"]);
  });
});

describe("a need that has given up on `a` and is running `b`", () => {
  const method = (name) => ({ name, steps: [act(name, 5), { check: name > "b" }] });
  const world = (names) => withAnn({ needs: { hunger: { level: 0.9, retry: 100, methods: [...names].map(method) } } });

  test.each([
    ["cd", "c"],
    ["acd", "c"],
    ["cad", "c"],
    ["bcd", "c"],
    ["adc", "d"],
  ])("goes on, when its methods become %s, with %s", (names, next) => {
    const play = sceneOf(world("abcd")).advance(6);
    play.send("updateWorld", { body: world(names) }).advance(6);
    expect(play.actionNames().slice(0, 3)).toEqual(["a", "b", next]);
  });
});
