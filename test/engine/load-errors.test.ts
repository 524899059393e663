import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { jobOf, refusalOf, sceneOf } from "./scene-of.ts";

const declared = {
  blackboard: { coins: 0 },
  shared: { raining: false },
  needs: { hunger: {} },
  interrupts: { kinds: { Wave: {} } },
  trees: { visit: { params: { place: [0, 0] }, root: { goTo: "place" } } },
  entities: [{ id: "well", at: [0, 0], tags: ["water"] }],
  jobs: { work: {} },
  archetypes: { person: {} },
};

const errorsOf = (world) => refusalOf(() => loadWorld({ ...declared, ...world })).errors;
const only = (path, text) => [expect.objectContaining({ path, message: expect.stringContaining(text) })];

test("every key of a world is optional", () => {
  expect(sceneOf({}).advance(1).events()).toEqual([]);
});

test("a world is the same as data, JSON or YAML", () => {
  const { definition } = loadWorld({ shared: { open: true } });
  expect(loadWorld('{ "shared": { "open": true } }').definition).toEqual(definition);
  expect(loadWorld("shared:\n  open: true\n").definition).toEqual(definition);
});

test.each([
  [{ goto: "well" }, ".goto", '"goto"; did you mean "goTo"?'],
  [{ goTo: "wel" }, ".goTo", '"wel"; did you mean "well"?'],
  [{ check: "coin > 1" }, ".check", '"coin"; did you mean "coins"?'],
  [{ check: "shared.rainin" }, ".check", 'did you mean "raining"?'],
  [{ check: "needs.hungr" }, ".check", 'did you mean "hunger"?'],
  [{ check: "interrupt.count.Wav" }, ".check", 'did you mean "Wave"?'],
  [{ check: "distnce(well)" }, ".check", 'did you mean "distance"?'],
  [{ set: { coin: 1 } }, ".set.coin", 'did you mean "coins"?'],
  [{ reset: ["coin"] }, ".reset[0]", 'did you mean "coins"?'],
  [{ use: "vist" }, ".use", 'did you mean "visit"?'],
  [{ use: "visit", with: { plce: 1 } }, ".with.plce", 'did you mean "place"?'],
  [{ offer: "Wav" }, ".offer", 'did you mean "Wave"?'],
  [{ task: "search" }, ".task", '"search"'],
  [{ check: "raining" }, ".check", "write shared.raining"],
  [{ check: "hunger > 0.5" }, ".check", "needs.hunger"],
  [{ goTo: "water" }, ".goTo", "nearest('water')"],
  [{ sit: "watr" }, ".sit", '"water" is a tag'],
  [{ wait: "5s" }, ".wait", "seconds"],
  [{ check: "coins = 1" }, ".check", "compare with =="],
  [{ check: "coins > 1 and coins < 3" }, ".check", "&&"],
  [{ set: { coins: "angry" } }, ".set.coins", `"'angry'"`],
  [{ check: "signal.by" }, ".check", "only in a signal's handler"],
  [{ check: "random() > 0.5" }, ".check", "cannot be watched"],
  [{ wait: 1, when: "anyOf('water')" }, ".when", "cannot be watched"],
  [{ wait: 1, emit: "done" }, "", "one kind"],
  [{ name: "nothing" }, "", "no kind"],
  [{ repeat: 2 }, "", "needs `do`"],
  [{ wait: -1 }, ".wait", "0 or more"],
  [{ chance: 25 }, ".chance", "0.25"],
  [{ goTo: [1, 2, 3] }, ".goTo", "[x, y]"],
  [{ select: [], abort: "self" }, ".abort", "does not go with `select`"],
  [{ wait: 1, finally: [{ wait: 1 }] }, ".finally[0]", "only instant nodes"],
])("the step %j is refused", (step, place, text) => {
  expect(errorsOf({ jobs: { work: jobOf(step) } })).toEqual(only(`jobs.work.duties[0].steps[0]${place}`, text));
});

const mapping = (eat) => ({ mappings: { eat } });

test.each([
  [{ job: {} }, "job", 'did you mean "jobs"?'],
  [{ version: 2 }, "version", "expected 1"],
  [{ archetypes: { a: { job: "wrk" } } }, "archetypes.a.job", 'did you mean "work"?'],
  [{ archetypes: { a: { needs: ["hungr"] } } }, "archetypes.a.needs[0]", 'did you mean "hunger"?'],
  [{ archetypes: { a: { blackboard: { coin: 1 } } } }, "archetypes.a.blackboard.coin", 'did you mean "coins"?'],
  [{ agents: [{ id: "ann", archetype: "persn" }] }, "agents[0].archetype", 'did you mean "person"?'],
  [{ reactions: [{ on: "Wav", steps: [] }] }, "reactions[0].on", 'did you mean "Wave"?'],
  [{ public: ["coin"] }, "public[0]", 'did you mean "coins"?'],
  [mapping({ changes: [{ key: "coin", add: 1 }] }), "mappings.eat.changes[0].key", 'did you mean "coins"?'],
  [mapping({ changes: [{ key: "coins", add: 1, timing: "finsh" }] }), "mappings.eat.changes[0].timing", '"finish"?'],
  [mapping({ target: { tag: "watr" } }), "mappings.eat.target.tag", 'did you mean "water"?'],
  [mapping({ changes: [{ key: "coins", add: 1, timing: "repeating" }] }), "mappings.eat.changes[0]", "needs `every`"],
  [{ agents: [{ id: "well", archetype: "person" }] }, "agents[0].id", "ids must differ"],
  [{ blackboard: { well: 1 } }, "blackboard.well", "also the id"],
  [{ blackboard: { time: 1 } }, "blackboard.time", "built-in"],
  [{ trees: { a: { use: "b" }, b: { use: "a" } } }, "trees.b.use", "a uses b uses a"],
  [{ behaviours: { b: { steps: [{ wait: 1 }] } } }, "behaviours.b", "needs a `priority`"],
  [{ behaviours: { b: { priority: "random()" } } }, "behaviours.b.priority", "cannot be watched"],
  [{ behaviours: { b: { activate: [{ wait: 1 }] } } }, "behaviours.b.activate[0]", "only instant nodes"],
  [{ behaviours: { b: { on: { hit: [{ goTo: "well" }] } } } }, "behaviours.b.on.hit[0]", "only instant nodes"],
  [{ jobs: { work: { shift: { from: "25:00", to: "09:00" } } } }, "jobs.work.shift.from", "not a time of day"],
  [{ entities: [{ id: "a", at: [0, 0], interestSpot: { kind: "Wave" } }] }, "entities[0].interestSpot", "`radius`"],
])("a world with %j is refused", (world, path, text) => {
  expect(errorsOf(world)).toEqual(only(path, text));
});

test("all of a world's errors come at once", () => {
  const world = { seed: [], jobs: { work: jobOf({ goTo: "wel" }, { wait: -1 }) }, archetypes: { a: { job: "wrk" } } };
  expect(errorsOf(world)).toHaveLength(4);
});

test("`target`, `outcome` and a function's name may be keys, and sockets and signals need no declaring", () => {
  const steps = [{ set: { target: "outcome + min" } }, { signal: "anything" }, { socket: "anywhere" }];
  expect(
    loadWorld({ blackboard: { target: 1, outcome: 1, min: 1 }, jobs: { work: jobOf(...steps) } }).warnings,
  ).toEqual([]);
});
