import type { SceneEvent } from "../../../schemas/events.ts";
import type { DeclineReason, InterruptOutcome } from "../../../schemas/interrupts.ts";
import type { AgentView, HistoryEntry, Problem } from "../../../schemas/views.ts";
import { type AgentTime, TimeSheet } from "./time-sheet.ts";

export interface OfferCount {
  kind: string;
  accepted: number;
  outcomes: Partial<Record<InterruptOutcome, number>>;
  /** `example` is the message of the first such decline, if the scene's history still had it. */
  declined: { reason: DeclineReason; count: number; example?: string }[];
}

function getOrCreate<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as V;
}

/** Collects a run's statistics from its events. */
export class Tally {
  events = 0;
  readonly #sheets = new Map<string, TimeSheet>();
  readonly #offers = new Map<string, OfferCount>();
  readonly #errors = new Map<string, Problem>();

  constructor(private readonly history: () => HistoryEntry[]) {}

  add(event: SceneEvent): void {
    this.events++;
    const { agent, t } = event;
    if (event.type === "agent.spawned") getOrCreate(this.#sheets, agent, () => new TimeSheet(agent, t));
    this.#sheets.get(agent)?.add(event);
    if (event.type === "error") this.addError(event);
    if (!("kind" in event) || event.type === "fact.learned") return;
    const { kind } = event;
    const offers = getOrCreate(
      this.#offers,
      kind,
      (): OfferCount => ({ kind, accepted: 0, outcomes: {}, declined: [] }),
    );
    if (event.type === "interrupt.accepted") offers.accepted++;
    if (event.type === "interrupt.ended") offers.outcomes[event.outcome] = (offers.outcomes[event.outcome] ?? 0) + 1;
    if (event.type === "interrupt.declined") this.#decline(offers, event.reason);
  }

  addError({ at, message, agent, t }: { at: string; message: string; agent: string; t: number }): void {
    getOrCreate(this.#errors, at, () => ({ path: at, message: `${message} (${agent}, at ${t} s)` }));
  }

  /** A save or a `restore` moved the time from `before` to `after`, and replaced all agents with `agents`. */
  jump(before: number, after: number, agents: AgentView[]): void {
    const loaded = new Map(agents.map((agent) => [agent.id, agent]));
    for (const id of loaded.keys()) getOrCreate(this.#sheets, id, () => new TimeSheet(id, before));
    for (const [id, sheet] of this.#sheets) sheet.jump(before, after, loaded.get(id));
  }

  agentsAt(t: number): AgentTime[] {
    return [...this.#sheets.values()].map((sheet) => sheet.at(t));
  }

  get offers(): OfferCount[] {
    for (const { declined } of this.#offers.values()) declined.sort((a, b) => b.count - a.count);
    return [...this.#offers.values()];
  }

  /** The first error at each path of the world. */
  get errors(): Problem[] {
    return [...this.#errors.values()];
  }

  #decline({ kind, declined }: OfferCount, reason: DeclineReason): void {
    const known = declined.find((each) => each.reason === reason);
    if (known) known.count++;
    else {
      const first = this.history().find((each) => each.kind === kind && each.reason === reason);
      declined.push({ reason, count: 1, example: first?.message });
    }
  }
}
