import type { Frame, Run } from "../../model/frame.ts";
import type { Node } from "../../model/node.ts";
import type { AgentState } from "../../model/state.ts";
import type { Archetype, Routine } from "../../model/world.ts";
import { fingerprintOf } from "../../tree/compile/compiler.ts";
import { childOf, kidsOf, routineOf, stepOf } from "../../tree/frames.ts";
import type { Edit } from "./edit.ts";

/** Where a run goes on in a new world. */
export interface Continuation {
  readonly routine: Routine;
  readonly step: number;
  /** The step is unchanged, and goes on undisturbed. */
  readonly isIntact: boolean;
}

/**
 * The new version of a routine, if the archetype still has it in the same role: as a handler of `kind`, or with null as
 * its own work.
 */
function migratedRoutine(
  { matches, renames }: Edit,
  old: Routine,
  archetype: Archetype,
  kind: string | null,
): Routine | undefined {
  const match = matches.routines.get(old);
  if (!match || !archetype.behaviours.includes(match.behaviour)) return undefined;
  return (kind === null ? match.on.length === 0 : match.on.includes(renames.kinds.of(kind) ?? kind))
    ? match
    : undefined;
}

/** The routine that is to handle an agent's interrupt. */
export function handlerAfter(edit: Edit, state: AgentState, archetype: Archetype): Routine | undefined {
  const { interrupt, run } = state;
  if (!interrupt) return undefined;
  if (run?.hosted) return continuationOf(edit, state, run, archetype)?.routine;
  return migratedRoutine(edit, edit.before.routines.get(interrupt.routine) as Routine, archetype, interrupt.kind);
}

/** Where a present or suspended run goes on; undefined if nowhere. */
export function continuationOf(
  edit: Edit,
  state: AgentState,
  run: Run | null,
  archetype: Archetype,
): Continuation | undefined {
  if (!run) return undefined;
  const { before, after, matches } = edit;
  const old = routineOf(before, run);
  const routine = migratedRoutine(edit, old, archetype, run.hosted ? (state.interrupt?.kind ?? null) : null);
  const node = stepOf(before, run);
  const { step = 0, isSame = false } = matches.steps.get(node) ?? {};
  if (!routine || step >= routine.steps.length) return undefined;
  const isIntact =
    isSame &&
    before.clock.tick === after.clock.tick &&
    kidsOf(run).every((frame) => survives(edit, frame, node, routine.steps[step] as Node));
  return { routine, step, isIntact };
}

function survives(edit: Edit, frame: Frame, old: Node, node: Node): boolean {
  const { before, after } = edit;
  if (fingerprintOf(old) !== fingerprintOf(node) || old.logic.survives?.(frame.state, before, after) === false)
    return false;
  return kidsOf(frame).every((kid) =>
    survives(edit, kid, childOf(before, old, frame, kid.index), childOf(after, node, frame, kid.index)),
  );
}
