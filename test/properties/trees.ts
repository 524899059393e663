import fc from "fast-check";

const { constantFrom: oneOf, record, array } = fc;

/** An object with some of these keys. */
export const some = (shape) => record(shape, { requiredKeys: [], noNullPrototype: true });
export const all = (shape) => record(shape, { noNullPrototype: true });
export const joined = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
export const rarely = (arbitrary, odds = 5) =>
  fc.oneof({ arbitrary: fc.constant({}), weight: odds }, { arbitrary, weight: 1 });

export const seconds = oneOf(0, 0.1, 0.3, 0.5, 1, 2.05, 4);
export const point = fc.tuple(oneOf(0.5, 1.5, 2.25, 4.5, 6.5, 7.5), oneOf(0.5, 1.5, 3.5, 4.75));
export const place = fc.oneof(
  point,
  oneOf("bench", "stall", "fire", "p", "a1", "nearest('bush')", "interrupt.target ?? fire"),
);
export const signal = oneOf("poke", "noticed", "animationEvent", "moveFailed", "lost", "spawned");

export const condition = oneOf(
  ...["flag", "!flag", "n > 1", "n % 2 == 0", "shared.alarm", "!shared.alarm", "true"],
  ...["time > 3", "time % 4 < 2", "hour < 8.1", "needs.hunger > 0.5", "needs.hunger < 0.3", "onShift"],
  ...["scheduled(a1) == 'potter'", "weekday == 'mon'", "count('bush', it.berries > 1) > 1"],
  ...[
    "distance(fire) < 3",
    "distance(p) > 2",
    "reachable(fire)",
    "mapOf(a1) == mapOf(self)",
    "get(a1, 'n') > 0",
    "fire.lit",
    "exists(twig)",
    "nearest('bush', it.berries > 0) != null",
  ],
  ...["knows('theft')", "opinion('p') < -12", "subjectOf('theft') == 'p'", "relations['p'].bond > 0"],
  ...["sees('hostile')", "remembers('hostile')", "hears()", "seen() == p", "lastKnown() != null"],
  ...[
    "received('poke')",
    "received('noticed')",
    "plugged('hand')",
    "carrying('tool')",
    "interrupt.active",
    "interrupt.count.Soft > 0",
    "1 / n > 0",
  ],
);

export const instant = fc.oneof(
  all({ check: condition }),
  all({
    set: oneOf({ flag: "!flag" }, { n: "(n + 1) % 4" }, { "shared.alarm": "!shared.alarm" }, { "needs.hunger": 0.9 }),
  }),
  all({ signal: oneOf("poke", "animationEvent"), to: oneOf("self", "a1", "a2") }),
  all({ offer: oneOf("Soft", "Hard"), to: oneOf("self", "a1", "a2") }),
  all({ set: all({ enabled: fc.boolean() }), of: oneOf("stall", "door", "bench", "counter", "bush1", "hatch") }),
  oneOf(
    ...[
      { chance: 0.5 },
      { noise: 1 },
      { emit: "hello", data: { n: "n" } },
      { elect: true },
      { invoke: true },
      { reset: "all" },
    ],
    ...[
      { plug: { hand: { play: "swing", for: 1, graceful: 0.3 } } },
      { plug: { hand: { wait: 0.5 } } },
      { unplug: "hand" },
    ],
    ...[
      { spawn: { id: "twig", tags: ["tool"] } },
      { despawn: "twig" },
      { spawn: { id: "guest", archetype: "second" } },
      { despawn: "'guest'" },
    ],
    ...[{ fact: "theft", about: "'p'" }, { tell: ["'a1'", "'b'"] }, { forget: "theft" }, { say: "hello", to: "'p'" }],
    { set: { "relations['p'].bond": "(relations['p'].bond + 1) % 3" } },
    { set: { n: 3 }, of: "a2" },
    { teleport: "ladder" },
  ),
);

export const instants = array(instant, { maxLength: 2 });

const action = joined(
  fc.oneof(
    all({ play: oneOf("dig", "wave"), for: seconds }),
    joined(
      all({ goTo: place }),
      some({ for: seconds, look: oneOf("interruptTarget", "fire"), within: oneOf(0, 1), partial: fc.boolean() }),
    ),
    all({ wait: seconds }),
    all({ idle: seconds }),
    fc.oneof(
      all({ chase: oneOf("p", "a1") }),
      all({ follow: oneOf("p", "a2") }),
      all({ flee: oneOf("p", "a2"), until: oneOf(2, 3) }),
      all({ route: array(point, { maxLength: 3 }), resume: fc.boolean() }),
    ),
    fc.oneof(all({ sit: oneOf("bench"), for: seconds }), all({ join: oneOf("fire"), for: seconds })),
    oneOf(
      { pickUp: "axe", for: 0.2 },
      { dropOff: "axe", at: [1.5, 1.5] },
      { waitForService: "counter" },
      { order: "speak" },
      { task: "count" },
    ),
  ),
  rarely(all({ graceful: seconds })),
);

const modifiers = joined(
  rarely(all({ when: condition }), 3),
  rarely(
    fc.oneof(
      all({ cooldown: seconds }),
      all({ timeout: seconds }),
      all({ finally: instants }),
      oneOf({ commit: true }),
    ),
    3,
  ),
);

function treeOf(depth) {
  const leaf = fc.oneof(
    { arbitrary: action, weight: 6 },
    { arbitrary: instant, weight: 3 },
    oneOf({ socket: "hand" }, { useSlot: "anvil" }, { achieve: "n >= 2" }),
    oneOf(
      {
        ask: "hello",
        to: "'p'",
        choices: [
          { id: "yes", text: "{n}", do: { wait: 0.5 } },
          { id: "no", text: "No.", when: "flag" },
        ],
      },
      { talk: "self == 'b' ? 'a1' : 'b'", invite: "Chat", lines: ["hello", "hello"], for: 0.3 },
    ),
  );
  if (depth === 0) return joined(leaf, modifiers);
  const child = treeOf(depth - 1);
  const children = array(child, { maxLength: 3 });
  const watched = fc.tuple(all({ check: condition }), children).map(([check, rest]) => [check, ...rest]);
  const abort = oneOf("self", "lowerPriority", "both");
  const branch = fc.oneof(
    ...["select", "all", "any", "race", "scored", "random", "fallback"].map((kind) => all({ [kind]: children })),
    all({ sequence: children, resume: fc.boolean() }),
    all({ sequence: watched, abort }),
    all({ fallback: fc.tuple(all({ sequence: watched, abort }), child), abort }),
    ...["forever", "invert", "succeed"].map((kind) => all({ [kind]: child })),
    ...["repeat", "retry"].map((kind) => all({ [kind]: oneOf(0, 2, 3), do: child })),
  );
  return joined(fc.oneof(leaf, branch), modifiers);
}

export const tree = treeOf(3);
export const smallTree = treeOf(1);
