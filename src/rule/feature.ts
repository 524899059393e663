import { seedFor } from "../core/random.ts";
import { NONE, NOTHING } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { migrateCooling } from "../tree/feature.ts";
import { buildRule } from "./rule.ts";
import { Rules, type RulesState } from "./runner.ts";

const freshRules = (random: number) => ({ random, faults: NONE, cooling: NOTHING });

/** Instant nodes that the scene itself runs, at a time of day or every so often. */
export const RULES = {
  agent: null,
  entity: null,
  scene: {
    create: ({ definition }) => ({ rules: freshRules(seedFor(definition.seed, "")) }),
    save: {
      write(save, { state, world }) {
        if (world.rules.length > 0) save.random = state.rules.random;
      },
      read(state, { random = state.rules.random }) {
        state.rules = freshRules(random);
      },
    },
    migrate: ({ rules }, migration) => ({ rules: { ...rules, cooling: migrateCooling(rules.cooling, migration) } }),
    keptInRollback: null,
  },
  systems: [Rules],
  compile: (root) => ({
    world: { rules: root.compiler.declared.definition.rules.map((rule, i) => buildRule(rule, root.at("rules", i))) },
  }),
} satisfies Feature<never, RulesState>;
