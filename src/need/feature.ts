import type { Need as NeedDefinition } from "../../schemas/behaviours.ts";
import { NONE, NOTHING, own } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import type { AgentMigration } from "../model/migration.ts";
import type { Stage } from "../model/stage.ts";
import type { Need, World } from "../model/world.ts";
import { byPlans } from "../plan/drive.ts";
import { buildSection, listedFrom } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { levelOf, levelsOf, needState } from "./levels.ts";
import { buildNeed, byMethods, methodsAmong } from "./need.ts";
import type { NeedState, NeedsState } from "./state.ts";

function migrateNeed(need: Need, { agent, seed, stage, tick, renames }: AgentMigration): NeedState {
  const now = stage.state.tick;
  const { needs } = agent.archetype;
  const old =
    needs.find(({ name }) => name === need.name) ?? needs.find(({ name }) => renames.needs.of(name) === need.name);
  if (!old) return { level: own(seed?.needs ?? NOTHING, need.name) ?? need.level, since: tick(now), retryAt: 0 };
  const state = needState(agent, old);
  const { level, since } = old.perTick === need.perTick ? state : { level: levelOf(agent, old, now), since: now };
  return { level, since: tick(since), retryAt: tick(state.retryAt) };
}

/** The need in control goes on from the first of its new methods that it has not already given up on. */
function nextMethod(method: number, { agent, before, after, routine }: AgentMigration): number {
  if (method === 0) return 0;
  const methodsIn = ({ behaviours }: World) =>
    methodsAmong(behaviours.get(agent.state.behaviour ?? "")?.routines ?? []);
  const tried = new Set(methodsIn(before).slice(0, method).map(routine));
  const methods = methodsIn(after);
  const next = methods.findIndex((each) => !tried.has(each));
  return next < 0 ? methods.length : next;
}

function compileNeed(name: string, definition: NeedDefinition, site: Site): Need {
  if (definition.plans && definition.methods.some(({ on }) => on === undefined)) {
    site
      .at("methods")
      .error("a need with `plans: true` is served by mappings; keep only methods that are `on` an interrupt");
  }
  return buildNeed(name, definition, site, definition.plans ? byPlans(site) : byMethods);
}

function writeLevels(into: { needs: Record<string, number> }, agent: Agent, stage: Stage): void {
  into.needs = levelsOf(agent, stage.state.tick);
}

/** Levels that rise with time, and the methods that lower them. */
export const NEEDS = {
  agent: {
    blank: { needs: NONE, method: 0 },
    create(state, seed, { needs }, { state: { tick } }) {
      state.needs = needs.map((need) => ({ level: own(seed.needs, need.name) ?? need.level, since: tick, retryAt: 0 }));
    },
    checkpoint: null,
    // A saved agent is created with its levels.
    save: { write: writeLevels, read() {} },
    migrate: ({ method }, migration) => ({
      needs: migration.archetype.needs.map((need) => migrateNeed(need, migration)),
      method: nextMethod(method, migration),
    }),
    travel: null,
    frozen: null,
    view: writeLevels,
  },
  scene: null,
  entity: null,
  systems: [],
  compile(root) {
    const all = buildSection(root.at("needs"), root.compiler.declared.definition.needs, compileNeed);
    return {
      behaviours: Object.values(all),
      forArchetype(definition, site) {
        const needs = listedFrom(site.at("needs"), "need", definition.needs, all);
        return { needs, behaviours: needs };
      },
    };
  },
} satisfies Feature<NeedsState>;
