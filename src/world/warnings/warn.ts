import type { World } from "../../model/world.ts";
import type { Compiler } from "../../tree/compile/compiler.ts";
import { abortHasNoEffect } from "./aborts.ts";
import { ambiguousNames } from "./ambiguous.ts";
import { capCutsShort } from "./cap.ts";
import { stepNeverEnds } from "./endless.ts";
import { INTERRUPT_WARNINGS } from "./interrupts.ts";
import { jobTakesNoTime } from "./length.ts";
import { neverMatches } from "./never-matches.ts";
import { valueInQuotes } from "./quoted.ts";
import { misspeltSignals } from "./signals.ts";
import { entityOffMesh, markInWall, unreachable } from "./unreachable.ts";

const WARNINGS = [
  ...INTERRUPT_WARNINGS,
  stepNeverEnds,
  abortHasNoEffect,
  unreachable,
  entityOffMesh,
  neverMatches,
  valueInQuotes,
  ambiguousNames,
  capCutsShort,
  jobTakesNoTime,
  markInWall,
  misspeltSignals,
];

/** Looks for ways in which a world that loads cannot do what it seems to say. */
export function warn(world: World, { problems, plugs, received }: Compiler): void {
  for (const check of WARNINGS) check(world, problems, plugs, received);
  for (const feature of world.features.all) feature.warn?.(world, problems);
}
