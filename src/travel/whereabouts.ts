import type { SavedAgent, SavedEntity } from "../../schemas/save.ts";
import type { Travellers } from "../../schemas/travel.ts";
import { Agent, type Body, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { carriedItems } from "../objects/carry.ts";
import { savedAgent, savedEntity } from "../population/saved.ts";
import { freeze } from "./depart.ts";
import { setOrigin } from "./state.ts";

/** What each id in a save names. */
export type SavedIds = ReadonlyMap<string, "agent" | "entity">;

const isAgent = (body: Body): body is Agent => body instanceof Agent;
export const kindOf = (body: Body) => (isAgent(body) ? "agent" : "entity");

const putDown = ({ carriedBy: _, ...item }: SavedEntity): SavedEntity => item;

/**
 * A save is of one scene, and the other scenes do not go back in time with it. So it is loaded as if amended: without
 * the bodies that have since left, and with those that have arrived or are on their way out.
 */
export class Whereabouts {
  readonly kept = new Map<string, Body>();
  readonly #leftOut: Set<string>;

  constructor(
    private readonly old: Stage,
    private readonly saved: SavedIds,
    keepsLeaving: boolean,
  ) {
    const isUnsaved = (body: Body) => saved.get(body.id) !== kindOf(body);
    for (const body of old.bodies.values()) {
      const isLeaving = keepsLeaving && old.isFrozen(body);
      const hasArrived = body.state.origin !== null && isUnsaved(body);
      if (!isLeaving && !hasArrived) continue;
      const carried = isAgent(body) ? carriedItems(old, body).filter(isUnsaved) : [];
      for (const each of [body, ...carried]) this.kept.set(each.id, each);
    }
    this.#leftOut = new Set(old.state.departed.filter((id) => saved.has(id) && !old.bodies.has(id)));
  }

  get travellers(): Travellers {
    return { kept: [...this.kept.keys()].sort(), leftOut: [...this.#leftOut].sort() };
  }

  /** How many agents or entities the amended save has. */
  count(kind: "agent" | "entity"): number {
    const saved = [...this.saved].filter(([id, each]) => each === kind && this.#isLoaded(id));
    return saved.length + [...this.kept.values()].filter((body) => kindOf(body) === kind).length;
  }

  entities(inSave: readonly SavedEntity[]): SavedEntity[] {
    const loaded = inSave.filter(({ id }) => this.#isLoaded(id));
    const kept = [...this.kept.values()].filter((body): body is Entity => !isAgent(body));
    const staysCarried = (carrier = "") => this.kept.has(carrier) || this.saved.get(carrier) === "agent";
    return [
      ...loaded.map((item) => (this.#isLoaded(item.carriedBy ?? "") ? item : putDown(item))),
      ...kept
        .map((body) => savedEntity(this.old, body))
        .map((item) => (staysCarried(item.carriedBy) ? item : putDown(item))),
    ];
  }

  *agents(inSave: Iterable<SavedAgent>): Iterable<SavedAgent> {
    for (const agent of inSave) if (this.#isLoaded(agent.id)) yield agent;
    for (const body of this.kept.values()) if (isAgent(body)) yield savedAgent(this.old, body);
  }

  /** Gives the new stage's bodies what no save holds: where they came from, and the journeys that they are on. */
  resumeJourneys(stage: Stage): void {
    for (const was of this.old.bodies.values()) {
      const body = stage.bodies.get(was.id);
      if (body) setOrigin(body, was.state.origin);
    }
    for (const was of this.kept.values()) {
      if (isAgent(was) && was.state.departure) freeze(stage, stage.agent(was.id) as Agent, was.state.departure);
    }
  }

  #isLoaded(id: string): boolean {
    return !this.kept.has(id) && !this.#leftOut.has(id);
  }
}
