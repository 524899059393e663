import type { ActionLogic } from "../../action/action.ts";
import type { Problems } from "../../core/problems.ts";
import { own } from "../../core/value.ts";
import type { Node } from "../../model/node.ts";
import type { Routine, World } from "../../model/world.ts";
import { nodesOfRoutine } from "./trees.ts";

const WALKS = ["goTo", "route", "chase", "flee"];
const PERFORMANCES = ["goTo", "play", "look", "for", "sit"];

/** Makes a test of whether a node may take time, apart from its walk and its children. */
function lengthTest({ entities, definition }: World): (node: Node) => boolean {
  const animated = new Set(entities.filter(({ animation }) => animation).map(({ id }) => id));
  const lively = new Set([
    ...animated,
    ...entities.filter(({ goalItem }) => animated.has(goalItem ?? "")).map(({ id }) => id),
  ]);
  const hasSlowSeat = entities.some(({ seat }) => seat && seat.mount + seat.dismount > 0);
  return ({ kind, logic, source, places }) => {
    if (!logic.lasts) return false;
    if (kind === "wait" || kind === "idle") return source[kind] !== 0;
    if (kind === "sit" && hasSlowSeat) return true;
    if (!PERFORMANCES.includes(kind)) return !WALKS.includes(kind);
    if (source.for !== undefined) return Boolean(source.for);
    const { play } = logic as ActionLogic;
    if (play) return play.constant === undefined || Boolean(own(definition.animations, play.constant as string));
    return kind === "goTo" && (places.length === 0 ? lively.size > 0 : lively.has(places[0] as string));
  };
}

export function reactionHasNoLength(world: World, problems: Problems): void {
  const hasLength = lengthTest(world);
  for (const routine of world.routines.values()) {
    if (routine.on.length === 0 || nodesOfRoutine(routine).some(hasLength)) continue;
    const message = "it only walks and runs instant nodes, so it is over on arrival; give an action a `for`";
    problems.warn("ReactionHasNoLength", routine.path, message);
  }
}

/** Walks take time on every round unless they all lead to one fixed place. */
function keepsWalking(nodes: readonly Node[], { keys, entities }: World): boolean {
  const tags = new Set(entities.flatMap((shape) => (shape.seat ? shape.tags : [])));
  const writes = nodes.some(({ kind }) => kind === "set" || kind === "reset");
  const goals = nodes
    .filter(({ kind }) => kind === "sit" || WALKS.includes(kind))
    .map(({ kind, places, source }) => {
      if (kind === "sit") return places[0]?.toString() ?? (tags.has(source.sit as string) ? source.sit : undefined);
      if (kind !== "goTo") return undefined;
      return places[0]?.toString() ?? (keys.has(source.goTo as string) && !writes ? source.goTo : undefined);
    });
  return goals.includes(undefined) || new Set(goals).size > 1;
}

const isGuarded = (routine: Routine) =>
  routine.when !== null ||
  nodesOfRoutine(routine).some(({ kind, when, cooldown }) => when ?? cooldown ?? kind === "check");

/** Duties that are over at once start again on every tick, and send the same events each time. */
export function jobTakesNoTime(world: World, problems: Problems): void {
  const hasLength = lengthTest(world);
  const look = (routines: Routine[], path: string) => {
    const nodes = routines.flatMap(nodesOfRoutine);
    if (routines.every(isGuarded) || nodes.some(hasLength) || keepsWalking(nodes, world)) return;
    const message =
      "nothing here takes time, so it starts again on every tick; give an action a `for`, or add a `wait`";
    problems.warn("JobTakesNoTime", path, message);
  };
  for (const job of world.behaviours.values()) {
    if (!job.path.startsWith("jobs")) continue;
    const routines = job.routines.filter(({ on, steps }) => on.length === 0 && steps.length > 0);
    const isOffShift = ({ path }: Routine) => path === `${job.path}.offShift`;
    look(
      routines.filter((routine) => !isOffShift(routine)),
      `${job.path}.duties`,
    );
    look(routines.filter(isOffShift), `${job.path}.offShift`);
  }
}
