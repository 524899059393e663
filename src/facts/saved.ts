import type { SavedFacts } from "../../schemas/facts.ts";
import type { Save, SavedAgent } from "../../schemas/save.ts";
import { pathTo } from "../core/problems.ts";
import { unknownName } from "../core/suggest.ts";
import { mapValues, own } from "../core/value.ts";
import type { SavedContext } from "../model/feature.ts";
import { renamesIn } from "../model/renames.ts";
import type { Stage } from "../model/stage.ts";
import type { Checker, World } from "../model/world.ts";
import { factDataProblem } from "./spread.ts";
import type { Fact } from "./state.ts";

export const savedFacts = ({ world, state }: Stage, facts: Record<string, Fact>): SavedFacts =>
  mapValues(facts, ({ tick, ...fact }) => ({ ...fact, age: world.clock.secondsIn(state.tick - tick) }));

/** The facts under the world's present names for their kinds, without those that it drops on purpose. */
export function renamedFacts({ definition }: World, facts: Record<string, Fact>): Record<string, Fact> {
  const { factKinds } = renamesIn(definition);
  const renamed = Object.entries(facts).map(([id, fact]) => [id, { ...fact, kind: factKinds.of(fact.kind) }] as const);
  return Object.fromEntries(renamed.filter(([, { kind }]) => kind !== null)) as Record<string, Fact>;
}

export function loadedFacts(world: World, now: number, saved: SavedFacts): Record<string, Fact> {
  const facts = mapValues(saved, ({ age, ...fact }) => ({ ...fact, tick: now - world.clock.ticksIn(age) }));
  return renamedFacts(world, facts);
}

export function checkSavedFacts({ facts = {} }: Save, { problems }: Checker): void {
  for (const [id, { data }] of Object.entries(facts)) {
    const problem = factDataProblem(data);
    if (problem) problems.error(pathTo("facts", id, "data"), problem);
  }
}

export function checkBeliefs(
  { beliefs = [] }: SavedAgent,
  { problems }: Checker,
  path: string,
  { facts = {} }: SavedContext,
): void {
  const seen = new Set<string>();
  for (const [i, { fact }] of beliefs.entries()) {
    const repeated = seen.has(fact) ? "the agent has this belief twice; remove one" : undefined;
    const problem = own(facts, fact) ? repeated : unknownName("fact", fact, Object.keys(facts));
    if (problem) problems.error(pathTo(path, "beliefs", i, "fact"), problem);
    seen.add(fact);
  }
}
