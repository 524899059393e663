import type { Problems } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import type { Node } from "../../model/node.ts";
import type { Archetype, Behaviour, World } from "../../model/world.ts";
import { descendants } from "../../tree/frames.ts";
import { abortsLower } from "../../tree/nodes/aborts.ts";
import { nodesOfArchetype, type Plugs } from "./trees.ts";

/** Composites that go on for as long as any one child does. The rest can end through any child that ends. */
const WAITS_FOR_ALL = ["sequence", "all"];

function neverEnds({ kind, when, timeout, source, logic: { children } }: Node, isBranch = false): boolean {
  // A branch of a `select` that loses its guard only gives way to another.
  if (timeout || (when && !isBranch) || source.abort === "self" || source.abort === "both") return false;
  if (kind === "forever") return true;
  if (kind === "all" && children.flatMap(descendants).some((node) => node.when ?? node.timeout)) return false;
  if (kind === "sequence" && children.some((child) => abortsLower(child.source.abort))) return false;
  if (WAITS_FOR_ALL.includes(kind)) return children.some((child) => neverEnds(child));
  if (kind === "fallback") return children.slice(0, 1).some((child) => neverEnds(child));
  if (kind === "select")
    return children.every((child) => neverEnds(child, true)) && children.some((child) => !child.when);
  return children.length > 0 && children.every((child) => neverEnds(child));
}

/** A `hook` runs users' TypeScript, which may call an election too. */
const mayElect = ({ kind }: Node) => kind === "elect" || kind === "hook";

function callsElections(world: World, archetype: Archetype, plugs: Plugs): boolean {
  const { job, triggers } = archetype;
  if (triggers.length > 0 || (job && world.definition.jobs[job.name]?.shift)) return true;
  return nodesOfArchetype(archetype, plugs).some(mayElect);
}

const ownRuns = ({ routines }: Behaviour) => routines.filter(({ on, steps }) => on.length === 0 && steps.length > 0);

export function stepNeverEnds(world: World, problems: Problems, plugs: Plugs): void {
  if ([...plugs.values()].some((tree) => tree && descendants(tree).some(mayElect))) return;
  // Many archetypes may share one large behaviour.
  const known = new Map<Behaviour, Node[]>();
  const endlessStepsOf = (behaviour: Behaviour) => {
    const found =
      known.get(behaviour) ?? ownRuns(behaviour).flatMap(({ steps }) => steps.filter((step) => neverEnds(step)));
    known.set(behaviour, found);
    return found;
  };
  for (const archetype of world.archetypes.values()) {
    const rivals = archetype.behaviours.filter((behaviour) => ownRuns(behaviour).length > 0);
    const endless = rivals.flatMap(endlessStepsOf);
    if (rivals.length < 2 || endless.length === 0 || callsElections(world, archetype, plugs)) continue;
    for (const { path } of endless) {
      const message = `it never ends, so the other behaviours of ${quote(archetype.name)} never get a turn; give one an \`electWhen\``;
      problems.warn("StepNeverEnds", path, message);
    }
  }
}
