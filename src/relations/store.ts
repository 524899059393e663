import type { JsonObject } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { sizeOf } from "../core/value.ts";
import { Agent, type Body, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import type { RelationsState } from "./state.ts";

/** The topic that is notified when a relation about someone is written, or that someone comes or goes. */
export const topicOf = (subject: string): string => `#relations ${subject}`;

const canBeSubject = (body: Body | undefined): boolean => body instanceof Agent || body?.shape.player === true;

/** Whether relations about an id can be read and written: it is an agent or a player in the scene. */
export const isPresent = (stage: Stage, subject: string): boolean => canBeSubject(stage.bodies.get(subject));

export const sizeOfRelation = (subject: string, values: JsonObject | undefined): number =>
  values ? subject.length + sizeOf(values) : 0;

/** Every write of a relation comes through here. It knows who holds any, and how much memory they take. */
export class RelationStore implements System {
  readonly holders = new Set<Agent>();
  /** Those who have come or gone, or about whom a traveller has brought relations; null unless a host is asking. */
  moves: Set<string> | null = null;
  /** The size of all the relations in memory. */
  private size = 0;

  constructor(private readonly stage: Stage) {}

  added(body: Body): void {
    if (canBeSubject(body)) this.cameOrWent(body.id);
    if (!(body instanceof Agent) || !body.state.relations) return;
    this.holders.add(body);
    for (const [subject, values] of body.state.relations) {
      this.size += sizeOfRelation(subject, values);
      this.moves?.add(subject);
    }
  }

  removed(body: Body): void {
    if (canBeSubject(body)) this.cameOrWent(body.id);
    if (!(body instanceof Agent) || !this.holders.delete(body)) return;
    for (const [subject, values] of body.state.relations ?? []) this.size -= sizeOfRelation(subject, values);
  }

  reshaped({ shape }: Entity, before: EntityShape): void {
    if (shape.player !== before.player) this.cameOrWent(shape.id);
  }

  /** Why the relations in memory cannot grow by this much, if they cannot. */
  roomProblem(growth: number): string | undefined {
    return growth > 0 && this.size + growth > LIMITS.relationsSize
      ? `the relations in memory are full, at ${LIMITS.relationsSize} characters; keep less in them, or forget players`
      : undefined;
  }

  /** Replaces what an agent holds about someone, or with undefined drops it. */
  put(agent: Agent, subject: string, values: JsonObject | undefined): void {
    if (agent.gone) return;
    const state: RelationsState = agent.state;
    state.relations ??= new Map();
    this.size += sizeOfRelation(subject, values) - sizeOfRelation(subject, state.relations.get(subject));
    if (values) state.relations.set(subject, values);
    else state.relations.delete(subject);
    this.holders.add(agent);
    this.stage.changedIds?.add(agent.id);
    this.stage.notify(topicOf(subject));
  }

  /** Drops every relation about some subjects, and gives what was dropped. */
  take(subjects: ReadonlySet<string>): [subject: string, holder: Agent, values: JsonObject][] {
    const taken: [string, Agent, JsonObject][] = [];
    for (const agent of this.holders) {
      const held = agent.state.relations as Map<string, JsonObject>;
      for (const subject of held.size < subjects.size ? held.keys() : subjects) {
        const values = subjects.has(subject) && held.get(subject);
        if (!values) continue;
        taken.push([subject, agent, values]);
        this.put(agent, subject, undefined);
      }
    }
    return taken;
  }

  private cameOrWent(subject: string): void {
    const { stage } = this;
    this.moves?.add(subject);
    stage.notify(topicOf(subject));
    if (!stage.changedIds) return;
    for (const { id, state } of this.holders) if (state.relations?.has(subject)) stage.changedIds.add(id);
  }
}
