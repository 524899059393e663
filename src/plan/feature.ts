import { type Problems, pathTo } from "../core/problems.ts";
import { quote } from "../core/suggest.ts";
import { NONE, NOTHING } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import type { World } from "../model/world.ts";
import { buildSection, listedFrom } from "../tree/compile/routines.ts";
import { achieve } from "./achieve.ts";
import { buildMapping } from "./mapping.ts";
import { rootsOf } from "./plan.ts";
import { fireSignalledWhilePaused } from "./runner.ts";
import type { PlansState } from "./state.ts";

function driveNeverLowered(world: World, problems: Problems): void {
  for (const [name, { plans }] of Object.entries(world.definition.needs)) {
    if (!plans) continue;
    const haves = [...world.archetypes.values()].filter(({ definition }) => definition.needs.includes(name));
    const stuck = haves.find(({ mappings }) => rootsOf(mappings, name).length === 0);
    const isNever = rootsOf([...world.mappings.values()], name).length === 0;
    if (!stuck && !isNever) continue;
    const whose = isNever || !stuck ? "" : ` of ${quote(stuck.name)}`;
    const fix = `give one a change such as { key: needs.${name}, add: -0.5 }`;
    problems.warn(
      "DriveNeverLowered",
      pathTo("needs", name),
      `no mapping${whose} lowers it, so it never has a plan; ${fix}`,
    );
  }
}

/** Goal-oriented action planning. A running plan is the frame of a node, and so part of its tree's state. */
export const PLANS = {
  agent: {
    blank: { lastPlans: NONE, fruitless: NOTHING },
    create: null,
    checkpoint: null,
    save: null,
    // The edit may be what a search that gave up was missing.
    migrate: ({ lastPlans }) => ({ lastPlans, fruitless: NOTHING }),
    travel: null,
    frozen: null,
    view: null,
  },
  scene: null,
  entity: null,
  systems: [],
  whilePaused: fireSignalledWhilePaused,
  compile(root) {
    const all = buildSection(root.at("mappings"), root.compiler.declared.definition.mappings, buildMapping);
    return {
      world: { mappings: new Map(Object.entries(all)) },
      forArchetype: ({ mappings }, site) => ({
        mappings: mappings ? listedFrom(site.at("mappings"), "mapping", mappings, all) : Object.values(all),
      }),
    };
  },
  warn: driveNeverLowered,
  nodes: { achieve },
} satisfies Feature<PlansState>;
