import type { SceneEvent } from "../../../schemas/events.ts";
import type { AgentView } from "../../../schemas/views.ts";
import { toMicros } from "../../core/clock.ts";

/** A null `name` is time with no behaviour in control, or with no action. */
export interface AgentTime {
  id: string;
  seconds: number;
  paused: number;
  /** Seconds since the agent began to travel. A headless run has no other scene, so the agent never arrives. */
  away: number;
  behaviours: { name: string | null; seconds: number; actions: { name: string | null; seconds: number }[] }[];
}

const total = (parts: { seconds: number }[]) => toMicros(parts.reduce((sum, { seconds }) => sum + seconds, 0));
const longestFirst = <T extends { seconds: number }>(parts: T[]) => parts.sort((a, b) => b.seconds - a.seconds);

/** Where one agent's time went, from its events. Among parallel actions, the last to start gets the time. */
export class TimeSheet {
  readonly #spent = new Map<string | null, Map<string | null, number>>();
  readonly #inactive = { paused: 0, away: 0 };
  #behaviour: string | null = null;
  #actions: string[] = [];
  /** The action that was under way at the last jump, whose start was not seen. */
  #resumed: string | null = null;
  #state: "active" | "paused" | "away" | "gone" = "active";

  constructor(
    readonly id: string,
    private since: number,
  ) {}

  add(event: SceneEvent): void {
    this.#countUntil(event.t);
    if (event.type === "action.started" || event.type === "action.ended") this.#resumed = null;
    switch (event.type) {
      case "behaviour.activated":
        this.#behaviour = event.behaviour;
        break;
      case "behaviour.deactivated":
        this.#behaviour = null;
        break;
      case "action.started":
        this.#actions.push(event.name);
        break;
      case "action.ended":
        this.#actions = this.#actions.filter((_, i) => i !== this.#actions.indexOf(event.name));
        break;
      case "agent.paused":
        this.#state = "paused";
        break;
      case "travel.started":
        this.#state = "away";
        break;
      case "agent.spawned":
      case "agent.resumed":
        this.#state = "active";
        break;
      case "agent.removed":
        this.#state = "gone";
    }
  }

  /** A save or a `restore` moved the time from `before` to `after`. `agent` is undefined if the scene no longer has it. */
  jump(before: number, after: number, agent: AgentView | undefined): void {
    this.#countUntil(before);
    this.since = after;
    this.#behaviour = agent?.behaviour ?? null;
    this.#actions = [];
    this.#resumed = agent?.action?.name ?? null;
    this.#state = !agent ? "gone" : agent.paused ? "paused" : "active";
  }

  at(t: number): AgentTime {
    this.#countUntil(t);
    const behaviours = [...this.#spent].map(([name, spent]) => {
      const actions = [...spent].map(([name, seconds]) => ({ name, seconds: toMicros(seconds) }));
      return { name, seconds: total(actions), actions: longestFirst(actions) };
    });
    const [paused, away] = [toMicros(this.#inactive.paused), toMicros(this.#inactive.away)];
    const seconds = toMicros(total(behaviours) + paused + away);
    return { id: this.id, seconds, paused, away, behaviours: longestFirst(behaviours) };
  }

  #countUntil(t: number): void {
    const seconds = t - this.since;
    this.since = t;
    if (seconds <= 0 || this.#state === "gone") return;
    if (this.#state !== "active") {
      this.#inactive[this.#state] += seconds;
      return;
    }
    const spent = this.#spent.get(this.#behaviour) ?? new Map<string | null, number>();
    const action = this.#actions.at(-1) ?? this.#resumed;
    this.#spent.set(this.#behaviour, spent.set(action, (spent.get(action) ?? 0) + seconds));
  }
}
