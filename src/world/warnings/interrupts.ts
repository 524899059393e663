import type { ActionLogic } from "../../action/action.ts";
import { asFacing } from "../../core/geometry.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { CUTS } from "../../interrupt/abandon.ts";
import type { Node } from "../../model/node.ts";
import type { Archetype, World } from "../../model/world.ts";
import { reactionHasNoLength } from "./length.ts";
import { nodesOfRoutine } from "./trees.ts";

function weightNeverBeatsWork({ definition, kinds }: World, problems: Problems): void {
  const reactedTo = definition.reactions.flatMap(({ on }) => on);
  for (const [name, { weight }] of kinds) {
    const job = Object.entries(definition.jobs).find(([, each]) => each.weight >= weight);
    if (!job || !reactedTo.includes(name)) continue;
    const message = `at ${weight} its reaction never beats the job ${quote(job[0])} on shift; raise it above ${job[1].weight}`;
    problems.warn("WeightNeverBeatsWork", pathTo("interrupts.kinds", name, "weight"), message);
  }
}

function noHandlerForKind({ kinds, routines }: World, problems: Problems): void {
  const handled = new Set([...routines.values()].flatMap(({ on }) => on));
  for (const name of kinds.keys()) {
    const message = "nothing is `on` it, so every offer is declined; give it a duty, a method or a reaction";
    if (!handled.has(name)) problems.warn("NoHandlerForKind", pathTo("interrupts.kinds", name), message);
  }
}

function marksFaceOneWay({ entities, paths }: World, problems: Problems): void {
  for (const { id, marks = [] } of entities) {
    if (marks.length < 3 || new Set(marks.map(({ facing }) => asFacing(facing))).size > 1) continue;
    const message = "all of its marks face the same way; give each mark, or the entity that it names, a `facing`";
    problems.warn("MarksFaceOneWay", pathTo(paths.get(id) as string, "marks"), message);
  }
}

/** Whether a firm offer could cut a node short. What a socket or a plan will run is unknown, so it counts as yes. */
function mayBeCut({ logic, commit, source }: Node): boolean {
  if (commit) return false;
  if (logic.action) return !source.graceful && CUTS.firm.includes((logic as ActionLogic).posture);
  return logic.childAt !== undefined || logic.children.some(mayBeCut);
}

function isNeverFree({ job }: Archetype): boolean {
  const duties = job?.routines.filter(({ on, path }) => on.length === 0 && path.endsWith("]")) ?? [];
  const hasActions = duties.flatMap(nodesOfRoutine).some(({ logic }) => logic.action);
  return hasActions && !duties.some(({ steps }) => steps.some(mayBeCut));
}

function staffNeverFree({ entities, paths, archetypes, agents }: World, problems: Problems): void {
  const points = entities.flatMap(({ id, servicePoint }) => (servicePoint ? [{ id, ...servicePoint }] : []));
  if (points.length === 0) return;
  const archetypeOf = new Map(agents.map(({ id, archetype }) => [id, archetypes.get(archetype) as Archetype]));
  const busy = new Set([...archetypes.values()].filter(isNeverFree));
  for (const { id, kind, staff: listed } of points) {
    const serves = ({ job }: Archetype) => job?.routines.some(({ on }) => on.includes(kind));
    const staff = listed?.flatMap((each) => archetypeOf.get(each) ?? []) ?? [...archetypes.values()].filter(serves);
    if (staff.length === 0 || !staff.every((each) => busy.has(each))) continue;
    const message =
      "every duty of its staff has a posture that a firm offer cannot cut; give one a `play` with a `for`";
    problems.warn("StaffNeverFree", pathTo(paths.get(id) as string, "servicePoint"), message);
  }
}

export const INTERRUPT_WARNINGS = [
  weightNeverBeatsWork,
  noHandlerForKind,
  reactionHasNoLength,
  marksFaceOneWay,
  staffNeverFree,
];
