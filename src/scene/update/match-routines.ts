import type { Renames } from "../../core/renames.ts";
import type { Node } from "../../model/node.ts";
import type { Routine, World } from "../../model/world.ts";
import { fingerprintOf } from "../../tree/compile/compiler.ts";
import { Pairing, unchanged } from "./pairing.ts";

/** The index at which a step goes on in the new version of its routine. It is past the end if nothing is left to do. */
export interface StepMigration {
  readonly step: number;
  readonly isSame: boolean;
}

/** Maps each routine and step of the old world to its version in the new. */
export interface RoutineMigration {
  readonly routines: ReadonlyMap<Routine, Routine>;
  readonly steps: ReadonlyMap<Node, StepMigration>;
}

export function matchRoutines(before: World, after: World, kinds: Renames): RoutineMigration {
  const routines = new Map(
    [...before.behaviours].flatMap(([path, old]) => [
      ...pairRoutines(old.routines, after.behaviours.get(path)?.routines ?? [], kinds),
    ]),
  );
  return { routines, steps: new Map([...routines].flatMap(([old, match]) => placeSteps(old.steps, match.steps))) };
}

function pairRoutines(olds: readonly Routine[], news: readonly Routine[], kinds: Renames) {
  /** The list that a routine is in, and the interrupt kinds that it handles. */
  const roleOf = ({ path, on }: Routine) => `${path.replace(/\[\d+\]$/, "")} ${on.map((kind) => kinds.of(kind))}`;
  return new Pairing(olds, news)
    .by(({ definition }) => (definition ? JSON.stringify(definition) : null))
    .by(({ name }) => name)
    .by(
      ...unchanged(
        (routine: Routine) => `${roleOf(routine)} ${routine.when?.text} ${routine.steps.map(fingerprintOf)}`,
      ),
    )
    .byRarePart((routine) => routine.steps.map((step) => `${roleOf(routine)} ${fingerprintOf(step)}`))
    .by(({ path }) => path).pairs;
}

/** A changed step goes on between the unchanged steps that were around it, so that no finished step runs again. */
function placeSteps(olds: readonly Node[], news: readonly Node[]): [Node, StepMigration][] {
  const { pairs } = new Pairing(olds, news).by(...unchanged(fingerprintOf));
  const places = new Map(news.map((step, i) => [step, i]));
  const kept = new Set(pairs.values());
  let gap = 0;
  return olds.map((old) => {
    const match = pairs.get(old);
    const step = match ? (places.get(match) as number) : gap;
    const hasNextInGap = step + 1 < news.length && !kept.has(news[step] as Node) && !kept.has(news[step + 1] as Node);
    gap = match || hasNextInGap ? step + 1 : step;
    return [old, { step, isSame: match !== undefined }];
  });
}
