import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { runs } from "./play.ts";
import { all } from "./trees.ts";

const KEYS = ["a", "b", "c"];
const MOST = 3;

const key = fc.constantFrom(...KEYS);
const amount = fc.nat(MOST);

const mapping = all({
  needs: fc.array(all({ key, test: fc.constantFrom(">=", ">=", "==", "<"), amount }), { maxLength: 2 }),
  gives: fc.uniqueArray(all({ key, form: fc.constantFrom("add", "add", "take", "set"), amount }), {
    selector: (each) => each.key,
    minLength: 1,
    maxLength: 2,
  }),
  cost: fc.nat(6),
  /** Where along a line its target is, if it has one. */
  at: fc.option(fc.nat(5), { freq: 2 }),
});

const problem = all({
  start: fc.tuple(amount, amount, amount),
  mappings: fc.array(mapping, { minLength: 3, maxLength: 7 }),
});

// The same rules twice: once as a world, and once as plain code. The first mapping is the root.

function worldOf({ start, mappings }) {
  const changeOf = ({ key, form, amount }) =>
    ({
      add: { key, add: 1, when: `${key} < ${MOST}` },
      take: { key, add: -1, when: `${key} > 0` },
      set: { key, set: amount },
    })[form];
  const written = mappings.map(({ needs, gives, cost, at }, i) => ({
    requires: needs.map(({ key, test, amount }) => `${key} ${test} ${amount}`),
    changes: [...gives.map(changeOf), ...(i === 0 ? [{ key: "needs.goal", add: -1 }] : [])],
    cost,
    ...(at !== null && { target: { tag: `site${i}`, reach: 0 } }),
  }));
  return {
    blackboard: Object.fromEntries(KEYS.map((key, i) => [key, start[i]])),
    needs: { goal: { plans: true, level: 1 } },
    mappings: Object.fromEntries(written.map((each, i) => [`m${i}`, each])),
    archetypes: { npc: { needs: ["goal"], speed: 1 } },
    entities: mappings.map(({ at }, i) => ({ id: `place${i}`, at: [at ?? 0, 0], tags: [`site${i}`] })),
    agents: [{ id: "npc", archetype: "npc" }],
  };
}

function after(state, { needs, gives, cost, at }) {
  const holds = ({ key, test, amount }) =>
    ({ ">=": state[key] >= amount, "==": state[key] === amount, "<": state[key] < amount })[test];
  if (!needs.every(holds)) return null;
  const next = { ...state, x: at ?? state.x, cost: state.cost + cost + Math.abs((at ?? state.x) - state.x) };
  for (const { key, form, amount } of gives) {
    next[key] = { add: Math.min(MOST, state[key] + 1), take: Math.max(0, state[key] - 1), set: amount }[form];
  }
  return next;
}

/** Tries every mapping from every state until no cost falls. */
function leastCost(first, mappings) {
  const best = new Map();
  const open = [first];
  for (const state of open) {
    const name = [state.a, state.b, state.c, state.x].join();
    if (best.get(name)?.cost <= state.cost) continue;
    best.set(name, state);
    open.push(...mappings.flatMap((each) => after(state, each) ?? []));
  }
  return Math.min(...[...best.values()].map((state) => after(state, mappings[0])?.cost ?? Number.POSITIVE_INFINITY));
}

test("each plan is valid, runs to its end, and costs what exhaustive search says is least", () => {
  let longPlans = 0;
  fc.assert(
    fc.property(problem, ({ start: [a, b, c], mappings }) => {
      const first = { a, b, c, x: 0, cost: 0 };
      const least = leastCost(first, mappings);
      const scene = Scene.create(loadWorld(worldOf({ start: [a, b, c], mappings }))).advance(200);
      const [started, ended] = scene.keptEvents().filter(({ type }) => type.startsWith("plan."));
      if (least === Number.POSITIVE_INFINITY) {
        expect(started).toBeUndefined();
        expect(scene.why("npc").plans).toMatchObject([
          { status: "notComplete", unmet: expect.stringMatching(/^[abc] /) },
        ]);
        return;
      }
      const end = started.steps.reduce((state, name) => state && after(state, mappings[name.slice(1)]), first);
      expect([end?.cost, started.cost, ended.status]).toEqual([least, least, "finished"]);
      expect(scene.agent("npc").blackboard).toEqual({ a: end.a, b: end.b, c: end.c });
      if (started.steps.length > 2) longPlans++;
    }),
    runs(600),
  );
  expect(longPlans).toBeGreaterThan(10);
});
