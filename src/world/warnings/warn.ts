import type { Problems } from "../../core/problems.ts";
import type { World } from "../../model/world.ts";
import { abortHasNoEffect } from "./aborts.ts";
import { stepNeverEnds } from "./endless.ts";
import { INTERRUPT_WARNINGS } from "./interrupts.ts";
import { neverMatches } from "./never-matches.ts";
import { valueInQuotes } from "./quoted.ts";
import type { Plugs } from "./trees.ts";
import { unreachable } from "./unreachable.ts";

const WARNINGS = [...INTERRUPT_WARNINGS, stepNeverEnds, abortHasNoEffect, unreachable, neverMatches, valueInQuotes];

/** Looks for ways in which a world that loads cannot do what it seems to say. */
export function warn(world: World, problems: Problems, plugs: Plugs): void {
  for (const check of WARNINGS) check(world, problems, plugs);
  for (const feature of world.features.all) feature.warn?.(world, problems);
}
