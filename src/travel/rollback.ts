import type { Travellers } from "../../schemas/travel.ts";
import { Problems } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { checkSavedEntity, savedEntity } from "../population/saved.ts";
import { addEntity, checkNewcomer } from "../population/spawn.ts";
import { type Archive, allRelationsOf } from "../relations/archive.ts";
import { admit } from "./commands.ts";
import { settleDeparture, travellerOf } from "./depart.ts";
import type { DeparturesState } from "./state.ts";
import { kindOf, Whereabouts } from "./whereabouts.ts";

/** Amends a stage from the past, so that every traveller is where the present stage, `old`, has it. */
export function keepTravellers(old: Stage, stage: Stage, archive: Archive): Travellers {
  const ids = new Map(Array.from(stage.bodies.values(), (body) => [body.id, kindOf(body)] as const));
  const whereabouts = new Whereabouts(old, ids, true);
  const { kept, travellers } = whereabouts;
  for (const id of [...travellers.leftOut, ...travellers.kept]) {
    const body = stage.bodies.get(id);
    if (body) stage.remove(body);
  }
  stage.settle();
  // Any other agent who was leaving then has since been refused, or has come back.
  for (const departure of stage.state.departures) settleDeparture(stage, departure, "the scene was rolled back");
  stage.settle();

  for (const body of kept.values()) {
    try {
      if (body instanceof Agent) addTraveller(old, stage, body, kept, archive);
      else if (!kept.has(body.state.carriedBy ?? "")) {
        const { carriedBy: _, ...item } = savedEntity(old, body);
        const problems = new Problems();
        const make = checkSavedEntity(stage.world.compiler.checker(problems), item, "");
        problems.refuseIfAny();
        checkNewcomer(stage, body.id, "entities");
        addEntity(stage, make(stage));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const problem = `the traveller ${quote(body.id)} does not fit the scene as it was (${error.message})`;
      throw new Refusal("conflict", `${problem}; send it away or remove it, and roll back again`);
    }
  }
  stage.settle();
  const { departures, departuresMade, departed } = old.state;
  Object.assign(stage.state, { departures, departuresMade, departed } satisfies DeparturesState);
  whereabouts.resumeJourneys(stage);
  return travellers;
}

/** The agent arrives in the past as it would in another scene, so what that world does not declare becomes baggage. */
function addTraveller(old: Stage, stage: Stage, agent: Agent, kept: Map<string, Body>, archive: Archive): void {
  const traveller = travellerOf(old, agent);
  traveller.agent.relations = allRelationsOf(old, agent.id, archive);
  traveller.carried = traveller.carried.filter(({ id }) => kept.has(id));
  admit(stage, traveller, null, null);
}
