import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../../src/scene/scene.ts";
import { loadWorld } from "../../../src/world/load.ts";
import { expectSound, unlessRefused } from "../support/soundness.ts";
import { runs } from "./damage.ts";

const oneOf = (words: string) => fc.noBias(fc.constantFrom(...words.split(" ")));

const leaf = oneOf(
  "0 -0 1 .5 1e9 1e308 1e-320 '' 'rock' 'hostile' '__proto__' true null [] n text list box self rock it index time hour " +
    "day onShift shared shared.x needs needs.rest interrupt interrupt.data interrupt.count.K signal.x target outcome",
);
const member = oneOf("x length constructor __proto__ prototype toString id at enabled");
const operator = oneOf("+ - * / % < <= > >= == != === && || ?? ** & in =");
const callee = oneOf(
  "min max abs floor sqrt clamp len has exists get position distance nearest anyOf random minutes hours plugged " +
    "carrying received sees hears remembers seen lastKnown constructor eval",
);

const { expression } = fc.letrec((tie) => {
  const part = tie("expression");
  const parts = fc.array(part, { maxLength: 3 });
  const form = (write, ...pieces) => fc.tuple(...pieces).map((values) => write(...values));
  return {
    expression: fc.oneof(
      { maxDepth: 2 },
      { weight: 4, arbitrary: leaf },
      form((a, op, b) => `(${a} ${op} ${b})`, part, operator, part),
      form((op, a) => `${op}(${a})`, oneOf("! - + ~"), part),
      form((a, b, c) => `(${a} ? ${b} : ${c})`, part, part, part),
      form((a, name) => `(${a}).${name}`, part, member),
      form((a, b) => `(${a})[${b}]`, part, part),
      form((items) => `[${items}]`, parts),
      { weight: 3, arbitrary: form((name, args) => `${name}(${args})`, callee, parts) },
    ),
  };
});

const soup = fc
  .array(fc.oneof(leaf, operator, callee, oneOf("( ) [ ] { } , . ; ? : ?. => ' \" ` \\ // \n")), { maxLength: 6 })
  .map((pieces) => pieces.join(""));

/** One use for each type that an expression may have to give. */
const USES = [
  (e) => ({ set: { box: e } }),
  (e) => ({ set: { [`box[${e}].x`]: 1 } }),
  (e) => ({ set: { "needs.rest": e } }),
  (e) => ({ set: { x: 1 }, of: e }),
  (e) => ({ add: { list: e } }),
  (e) => ({ wait: 1, when: e }),
  (e) => ({ wait: e, timeout: e, cooldown: e }),
  (e) => ({ goTo: e, look: e }),
  (e) => ({ goTo: "rock", speed: e }),
  (e) => ({ flee: "rock", until: e }),
  (e) => ({ chase: e }),
  (e) => ({ route: e }),
  (e) => ({ spawn: { id: e, at: [1, 1] } }),
  (e) => ({ despawn: e }),
  (e) => ({
    random: [
      { wait: 1, weight: e },
      { idle: 1, weight: e },
    ],
  }),
];

const worldWith = (node) => ({
  blackboard: { n: 2, text: "rock", list: [1, [2, 3]], box: { x: 1 } },
  shared: { x: 1 },
  interrupts: { kinds: { K: {} } },
  needs: { rest: {} },
  behaviours: { act: { priority: 1, steps: [node] } },
  archetypes: { actor: { behaviours: ["act"], needs: ["rest"], senses: { sight: { range: 5 } } } },
  entities: [{ id: "rock", at: [3, 0], tags: ["rock"] }],
  agents: [{ id: "ann", archetype: "actor" }],
});

test("any expression, in any use, is refused at load or runs soundly", () => {
  const source = fc.oneof({ weight: 5, arbitrary: expression }, soup);
  const property = fc.property(source, fc.noBias(fc.constantFrom(...USES)), (source, use) => {
    const world = unlessRefused(() => loadWorld(worldWith(use(source))));
    if (world) expectSound(Scene.create(world), 5);
  });
  fc.assert(property, runs(1_000));
  expect({}.x).toBeUndefined();
});
