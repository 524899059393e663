import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { tiledMap, tiles } from "../space/tiled-files.ts";
import { act, jobOf, withAnn } from "./scene-of.ts";

const warningsOf = (world) => loadWorld(withAnn(world)).warnings.map(({ code, path }) => `${code} ${path}`);

const wave = (kind = {}, steps = [act("wave")]) => ({
  interrupts: { kinds: { Wave: kind } },
  reactions: [{ on: "Wave", steps }],
});
const working = (...steps) => ({ jobs: { work: jobOf(...steps) } });
const marks = (...facings) => ({
  entities: [{ id: "stage", at: [0, 0], marks: facings.map((facing, x) => ({ at: [x, 1], facing })) }],
});
const shop = (chore) => ({
  interrupts: { kinds: { Serve: {} } },
  jobs: { work: { duties: [{ steps: [chore] }, { on: "Serve", steps: [act("serve")] }] } },
  entities: [{ id: "till", at: [0, 0], servicePoint: { kind: "Serve", radius: 1 } }],
});
const endless = (hunger) => ({
  ...working({ forever: act("sweep") }),
  needs: { hunger: { methods: [{ steps: [act("eat")] }], ...hunger } },
});
const guarded = (abort) => ({ sequence: [{ check: "onShift" }, act("a")], abort });
const walled = (row) => ({
  ...working({ goTo: "well", for: 1 }),
  map: { rows: [row] },
  entities: [{ id: "well", at: [2.5, 0.5] }],
});
const holding = (tree) => ({ ...working({ socket: "hand" }), archetype: { sockets: { hand: tree } } });
const gesturing = (animations) => ({
  ...wave({}, [{ use: "gesture" }]),
  trees: { gesture: { params: { what: "bow" }, root: { play: "what" } } },
  animations,
});
const drive = (add) => ({
  needs: { hunger: { plans: true } },
  mappings: { eat: { changes: [{ key: "needs.hunger", add }] } },
});
const stools = (node, otherTags = ["stool"]) => ({
  ...working(node.sit ? { for: 1, ...node } : node),
  entities: [["stool"], otherTags].map((tags, i) => ({
    id: `stool${i || ""}`,
    at: [i, 0],
    tags,
    seat: {},
    slots: [{ do: act("a") }],
  })),
});
const signalling = (signal, more = { archetype: { on: { thief: [{ emit: "alarm" }] } } }) => ({
  ...working({ signal }, act("a")),
  ...more,
});
const playing = (play, more = {}) => ({
  ...working(act(play)),
  blackboard: { anim: "wave", fish: 0 },
  shared: { anim: "" },
  ...more,
});
const setting = (node, more = {}) => ({ ...working(node, act("a")), entities: [{ id: "hero", at: [0, 0] }], ...more });
const crowd = (entity, maxConcurrent = 2) => ({
  ...wave(),
  interrupts: { maxConcurrent, kinds: { Wave: {} } },
  ann: { count: 3 },
  entities: [{ id: "stage", at: [5, 0], ...entity }],
});
const spot = (radius) => ({ interestSpot: { kind: "Wave", radius } });
const inviting = (...guests) => ({
  ...crowd({}),
  ...working({ each: guests, as: "who", do: { offer: "Wave", to: "who" } }, act("a")),
});
const calling = (to) => ({ ...crowd({}), ...working({ offer: "Wave", to }, act("a")), archetype: { tags: ["folk"] } });
const marked = (x) => ({ map: { rows: [".#"] }, entities: [{ id: "stage", at: [0, 0], marks: [{ at: [x, 0.5] }] }] });
const comparing = (when) => ({ ...wave(), ...working(act("a", 1, { when })) });
const resting = (...offShift) => ({ jobs: { work: { ...jobOf(act("a")), offShift } } });
const handling = (signal) => ({ archetype: { on: { [signal]: [{ emit: "a" }] } } });
const drawn = (at) => ({
  ...crowd(spot(1)),
  schedules: { day: [{ at, play: "watch" }] },
  archetype: { schedule: "day" },
});
const step = "jobs.work.duties[0].steps[0]";

test.each([
  [
    "WeightNeverBeatsWork interrupts.kinds.Wave.weight",
    { ...wave({ weight: 0.7 }), ...working() },
    { ...wave({ weight: 0.71 }), ...working() },
  ],
  ["NoHandlerForKind interrupts.kinds.Wave", { ...wave(), reactions: [] }, wave()],
  [
    "ReactionHasNoLength reactions[0]",
    wave({}, [{ goTo: [1, 1] }, { emit: "hi" }]),
    wave({}, [{ goTo: [1, 1], for: 1 }]),
  ],
  ["MarksFaceOneWay entities[0].marks", marks(90, 90, 450), marks(90, 90)],
  ["StaffNeverFree entities[0].servicePoint", shop({ wait: 5 }), shop(act("sweep"))],
  [
    "StaffNeverFree entities[0].servicePoint",
    shop({ commit: true, sequence: [act("sweep")] }),
    shop([{ socket: "hand" }, { wait: 1 }]),
  ],
  ["ReactionHasNoLength reactions[0]", gesturing({}), gesturing({ bow: 2 })],
  [
    `StepNeverEnds ${step}`,
    { ...endless({}), ...working({ fallback: [{ forever: act("a") }, act("b")] }) },
    { ...endless({}), ...working({ fallback: [act("b"), { forever: act("a") }] }) },
  ],
  [
    "AbortHasNoEffect archetypes.person.sockets.hand.abort",
    holding(guarded("lowerPriority")),
    holding(guarded("self")),
  ],
  [
    "Unreachable archetypes.person.sockets.hand",
    { ...walled(".#."), ...holding({ goTo: "well" }) },
    { ...walled("..."), ...holding({ goTo: "well" }) },
  ],
  [`StepNeverEnds ${step}`, endless({}), endless({ electWhen: "needs.hunger > 0.8" })],
  [`AbortHasNoEffect ${step}.abort`, working({ sequence: [act("a")], abort: "self" }), working(guarded("self"))],
  [
    `AbortHasNoEffect ${step}.abort`,
    working(guarded("lowerPriority")),
    working({ fallback: [guarded("lowerPriority"), act("b")] }),
  ],
  [`Unreachable ${step}`, walled(".#."), walled("...")],
  ["DriveNeverLowered needs.hunger", drive(0.5), drive(-0.5)],
  [`IdHidesTag ${step}.useSlot`, stools({ useSlot: "stool" }), stools({ useSlot: { tag: "stool" } })],
  [`IdHidesTag ${step}.sit`, stools({ sit: "'stool'" }), stools({ sit: { id: "stool" } })],
  [`IdHidesTag ${step}.sit`, stools({ sit: "stool" }), stools({ sit: "stool" }, [])],
  [`NeverMatches ${step}.sit`, stools({ sit: { tag: "stoool" } }), stools({ sit: { tag: "madeLater" } })],
  [`NeverMatches ${step}.signal`, signalling("theif"), signalling("thief")],
  [`NeverMatches ${step}.signal`, signalling("Thief"), signalling("somethingElse")],
  [
    `NeverMatches ${step}.signal`,
    ...["theif", "thief"].map((name) => signalling(name, { behaviours: { b: { electWhen: "received('thief')" } } })),
  ],
  [`NameIsAKey ${step}.play`, playing("anim"), playing("fish")],
  [`NameIsAKey ${step}.play`, playing("anim"), playing("anim", { animations: { anim: 1 } })],
  [`NameIsAKey ${step}.play`, playing("shared.anim"), playing("human.wave")],
  [
    `NameIsAKey ${step}.play`,
    playing("anim"),
    playing("anim", {
      ...working({ use: "do", with: { what: "anim" } }),
      trees: { do: { params: { what: null }, root: act("what") } },
    }),
  ],
  [
    `SetsKeyNotField ${step}.set.faction`,
    setting({ set: { faction: "'foe'" }, of: "hero" }),
    setting({ set: { side: "'foe'" }, of: "hero" }),
  ],
  [
    `SetsKeyNotField ${step}.set["hero.faction"]`,
    setting({ set: { "hero.faction": "'foe'" } }, { blackboard: { faction: null }, archetype: { hostile: ["foe"] } }),
    setting({ set: { "hero.faction": "'foe'" } }, { blackboard: { faction: null } }),
  ],
  ["CapCutsShort entities[0].interestSpot", crowd(spot(9)), crowd(spot(1))],
  ["CapCutsShort entities[0].marks", crowd(marks(0, 90, 180).entities[0]), crowd(marks(0, 90, 180).entities[0], 0)],
  [`CapCutsShort ${step}`, calling("all('folk')"), calling("all('folk', distance(it) < 1)")],
  [`CapCutsShort ${step}`, calling(["ann1", "ann2", "ann3"]), calling(["ann1", "ann2"])],
  [`CapCutsShort ${step}.do`, inviting("ann1", "ann2", "ann3"), inviting("ann1", "ann2")],
  [
    "JobTakesNoTime jobs.work.duties",
    working({ play: "sweep" }),
    { ...working({ play: "sweep" }), animations: { sweep: 2 } },
  ],
  ["JobTakesNoTime jobs.work.duties", working({ goTo: [1, 1] }), working({ goTo: [1, 1] }, { goTo: [5, 5] })],
  ["JobTakesNoTime jobs.work.duties", working({ emit: "hi" }, { wait: 0 }), working({ emit: "hi", cooldown: 5 })],
  ["JobTakesNoTime jobs.work.offShift", resting({ goTo: [1, 1] }), resting({ goTo: [1, 1], for: 5 })],
  ["MarkInWall entities[0].marks[0]", marked(1.5), marked(0.5)],
  [`NeverMatches ${step}.when`, comparing("interrupt.last == 'Wvae'"), comparing("interrupt.last == 'Wave'")],
  [`NeverMatches ${step}.when`, comparing("'Bow' != interrupt.kind"), comparing("interrupt.kind != null")],
  [
    `NeverMatches ${step}.when`,
    comparing("has(['Wave', 'Bow'], interrupt.last)"),
    comparing("has(['Wave'], interrupt.last)"),
  ],
  ...[
    ["has(['mon', 'Friday'], weekday)", "has(['mon', 'fri'], weekday)"],
    ["has(['fall'], season)", "has(['autumn'], season)"],
    ["scheduled() == 'naap'", "scheduled() == 'nap'"],
    ["mapOf(self) != 'twon'", "mapOf(self) != 'town'"],
  ].map((whens) => [
    `NeverMatches ${step}.when`,
    ...whens.map((when) => ({
      ...comparing(when),
      schedules: { day: [{ play: "nap" }] },
      maps: { town: { rows: ["."] } },
    })),
  ]),
  [
    `NeverMatches ${step}.finally[0].when`,
    ...["failed", "failure"].map((name) =>
      working(act("a", 1, { finally: [{ emit: "a", when: `outcome == '${name}'` }] })),
    ),
  ],
  ["NeverMatches archetypes.person.on.spawnd", handling("spawnd"), handling("spawned")],
  ["NeverMatches archetypes.person.on.shiftEnd", handling("shiftEnd"), handling("nightEnded")],
  ["NeverMatches archetypes.person.on.Lost", handling("Lost"), handling("loot")],
  ["NeverMatches archetypes.person.on.pause", handling("pause"), signalling("pause", handling("pause"))],
  [`NeverMatches ${step}.when`, comparing("received('notcied')"), comparing("received('noticed')")],
  [`NameIsAKey ${step}.play`, playing("fish", { archetype: { blackboard: { fish: "cast" } } }), playing("fish")],
  [
    `NameIsAKey ${step}.play`,
    ...["'cast'", "fish + 1"].map((fish) => playing("fish", working(act("fish"), { set: { fish } }))),
  ],
  [`NameIsAKey ${step}.play`, playing("anims[0]", { blackboard: { anims: ["wave"] } }), playing("walk[0]")],
  [`NameIsAKey ${step}.play`, playing("pick(['nod', 'bow'])"), playing("Armature|Walk (1)")],
  ["CapCutsShort entities[0].interestSpot", drawn("stage"), drawn([9, 9])],
  [
    "CapCutsShort entities[0].interestSpot",
    ...["hour > 9", "index == 1"].map((when) => crowd({ interestSpot: { kind: "Wave", radius: 9, when } })),
  ],
  ["JobTakesNoTime jobs.work.duties", stools({ sit: "stool", for: 0 }, []), stools({ sit: "stool", for: 1 }, [])],
])("%s is given, and goes once that is mended", (warning, faulty, mended) => {
  expect(warningsOf(faulty)).toEqual([warning]);
  expect(warningsOf(mended)).toEqual([]);
});

test.each([
  [{ goTo: "nearest('watr')" }, { goTo: "nearest('spawnedLater')" }],
  [{ check: "carrying('watr')" }, { check: "carrying('water')" }],
  [{ check: "well.dept > 1" }, { check: "well.depth > 1" }],
  [{ check: "sees('hostil')" }, { check: "sees('hostile')" }],
  [{ check: "hears('hostile')" }, { check: "remembers('hostile')" }],
  ...["sit", "join", "useSlot", "waitForService"].map((kind) => [{ [kind]: "well" }, { goTo: "well" }]),
])("NeverMatches is given for %j, and not for %j", (faulty, sound) => {
  const codesOf = (node) =>
    warningsOf({
      ...working(node, act("rest")),
      archetype: { senses: { sight: { range: 5 } } },
      entities: [{ id: "well", at: [0, 0], tags: ["water"], blackboard: { depth: 9 } }],
    }).map((warning) => warning.split(" ")[0]);
  expect([codesOf(faulty), codesOf(sound)]).toEqual([["NeverMatches"], []]);
});

test("Unreachable is given for an agent that is off the map", () => {
  expect(warningsOf({ map: { rows: ["."] }, ann: { at: [9, 9] } })).toEqual([
    expect.stringMatching(/^Unreachable agents/),
  ]);
});

test.each([
  ["a plug calls elections", { ...endless({}), ann: { sockets: { hand: { elect: true } } } }],
  [
    "a guard beside a loop ends it",
    { ...endless({}), ...working({ all: [{ forever: act("a") }, { idle: 9, when: "onShift" }] }) },
  ],
  [
    "an abort ends a loop",
    {
      ...endless({}),
      ...working([{ sequence: [{ check: "onShift" }], abort: "lowerPriority" }, { forever: act("a") }]),
    },
  ],
  [
    "an agent replaces a plug that has no way",
    { ...walled(".#."), ...holding({ goTo: "well" }), ann: { sockets: { hand: act("a") } } },
  ],
])("there is no warning where %s", (_, world) => {
  expect(warningsOf(world)).toEqual([]);
});

test("NeverMatches is given for a blocking property that nothing on the map has", () => {
  const blockedBy = (property) => ({
    map: { tiled: tiledMap(2, 1, [tiles("ground", [".#"])]), blocked: { property } },
  });
  expect(warningsOf(blockedBy("Collides"))).toEqual(["NeverMatches map.blocked.property"]);
  expect(warningsOf(blockedBy("collides"))).toEqual([]);
});

test.each([
  ...["spawned", "shiftStarted", "shiftEnded", "paused", "resumed", "moveFailed"],
  ...["noticed", "lost", "forgot", "learned", "arrived", "travelRefused"],
])("a handler with a typo for the built-in signal %s is warned of", (name) => {
  const typo = name.slice(0, -2) + name.at(-1) + name.at(-2);
  const messagesFor = (signal) =>
    loadWorld(withAnn({ ...working(act("a")), ...handling(signal) })).warnings.map(({ message }) => message);
  expect(messagesFor(typo)).toEqual([expect.stringContaining(`did you mean the built-in "${name}"`)]);
  expect(messagesFor(name)).toEqual([]);
});
