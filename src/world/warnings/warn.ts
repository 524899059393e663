import type { Warning } from "../../../schemas/views.ts";
import type { Problems } from "../../core/problems.ts";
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

/**
 * The part of a `World` that looks for ways in which it cannot do what it seems to say. It looks on demand, since a
 * scene that is only waking has no use for warnings.
 */
export class LazyWarnings {
  readonly #problems: Problems;
  #compiler: Compiler | null;

  constructor(compiler: Compiler) {
    this.#problems = compiler.problems;
    this.#compiler = compiler;
  }

  get warnings(): Warning[] {
    if (this.#compiler) warn(this as unknown as World, this.#compiler);
    this.#compiler = null;
    return this.#problems.warnings;
  }
}

function warn(world: World, { problems, plugs, received }: Compiler): void {
  for (const check of WARNINGS) check(world, problems, plugs, received);
  for (const feature of world.features.all) feature.warn?.(world, problems);
  plugs.clear();
}
