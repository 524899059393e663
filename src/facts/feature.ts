import { pathTo } from "../core/problems.ts";
import { isEmpty, mapValues, NONE } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { renamesIn } from "../model/renames.ts";
import { Believers } from "./believers.ts";
import { FACT_COMMANDS } from "./commands.ts";
import { FACT_FUNCTIONS } from "./functions.ts";
import { FACT_NODES } from "./nodes.ts";
import { checkBeliefs, checkSavedFacts, loadedFacts, renamedFacts, savedFacts } from "./saved.ts";
import type { BeliefsState, FactsState } from "./state.ts";
import { ticksLeft } from "./strength.ts";

/** Things that happened: who witnessed them, who has been told, and the opinions that follow. */
export const FACTS = {
  agent: {
    blank: { beliefs: NONE },
    create: null,
    checkpoint: null,
    save: {
      write(saved, { state }) {
        if (state.beliefs.length > 0) saved.beliefs = [...state.beliefs];
      },
      check: checkBeliefs,
      read(state, saved) {
        state.beliefs = saved.beliefs ?? NONE;
      },
    },
    migrate: ({ beliefs }) => ({ beliefs }),
    travel: {
      write(traveller, { state: { beliefs } }, stage) {
        const known = beliefs.map(({ fact }) => [fact, stage.state.facts[fact]]);
        if (known.length > 0) traveller.facts = savedFacts(stage, Object.fromEntries(known));
      },
      read(_, { facts = {} }, { world, state }) {
        for (const [id, fact] of Object.entries(loadedFacts(world, state.tick, facts))) state.facts[id] ??= fact;
      },
    },
    frozen: null,
    view: null,
  },
  scene: {
    create: () => ({ facts: {}, factsMade: 0 }),
    save: {
      write(save, stage) {
        if (!isEmpty(stage.state.facts)) save.facts = savedFacts(stage, stage.state.facts);
      },
      check: checkSavedFacts,
      read(state, { t, facts }, world, old) {
        // Travellers that the load keeps believe facts of the old stage. `Believers` drops the rest.
        state.facts = loadedFacts(world, world.clock.ticksIn(t), { ...savedFacts(old, old.state.facts), ...facts });
      },
    },
    migrate({ facts, factsMade }, { stage, after, tick }) {
      // A fact that a traveller brought may be older than the scene, so the age is converted and not the tick.
      const now = stage.state.tick;
      const converted = mapValues(facts, (fact) => ({ ...fact, tick: tick(now) - tick(now - fact.tick) }));
      return { facts: renamedFacts(after, converted), factsMade };
    },
    keptInRollback: null,
  },
  entity: null,
  systems: [Believers],
  signals: ["learned"],
  compile(root) {
    const { definition, clock } = root.compiler.declared;
    const kinds = mapValues(definition.facts, ({ lasts, ...kind }) => ({
      ...kind,
      lasts: lasts === undefined ? Number.POSITIVE_INFINITY : clock.periodOf(lasts),
    }));
    return { world: { factKinds: new Map(Object.entries(kinds)) } };
  },
  *losses(stage, after) {
    const { factKinds } = renamesIn(after.definition);
    for (const fact of Object.values(stage.state.facts)) {
      const kind = factKinds.of(fact.kind);
      const isDropped = stage.world.factKinds.has(fact.kind) && kind !== null && !factKinds.has(kind);
      if (isDropped && ticksLeft(stage, fact) > 0)
        yield [pathTo("facts", fact.kind), "the kind is gone, and agents know facts of it"];
    }
  },
  nodes: FACT_NODES,
  functions: FACT_FUNCTIONS,
  commands: FACT_COMMANDS,
} satisfies Feature<BeliefsState, FactsState>;
