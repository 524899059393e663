import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import type { World } from "../../model/world.ts";
import { rootsOf } from "../../plan/plan.ts";
import { abortHasNoEffect } from "./aborts.ts";
import { stepNeverEnds } from "./endless.ts";
import { INTERRUPT_WARNINGS } from "./interrupts.ts";
import { neverMatches } from "./never-matches.ts";
import { valueInQuotes } from "./quoted.ts";
import type { Plugs } from "./trees.ts";
import { unreachable } from "./unreachable.ts";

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

const WARNINGS = [
  ...INTERRUPT_WARNINGS,
  stepNeverEnds,
  abortHasNoEffect,
  unreachable,
  neverMatches,
  driveNeverLowered,
  valueInQuotes,
];

/** Looks for ways in which a world that loads cannot do what it seems to say. */
export function warn(world: World, problems: Problems, plugs: Plugs): void {
  for (const look of WARNINGS) look(world, problems, plugs);
}
