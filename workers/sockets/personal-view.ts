import type { SceneEvent } from "../../schemas/events.ts";
import type { Changes, LiveAgent } from "../../schemas/live.ts";
import { equal, own } from "../../src/core/value.ts";
import { addresseeOf, type Personal, type Redactor } from "../access/redactor.ts";

/** What each token is sent on top of the view that all tokens share: its own player's relations, questions and events. */
export class PersonalView {
  /** By agent, for all players, and not yet redacted. */
  readonly #parts = new Map<string, Personal>();
  /** By player: the agents whose part has changed in this frame. A player who has only an event has an empty set. */
  readonly #changed = new Map<string, Set<string>>();

  startFrame(events: readonly SceneEvent[]): void {
    this.#changed.clear();
    for (const player of events.flatMap((event) => addresseeOf(event) ?? [])) this.#changed.set(player, new Set());
  }

  set(agent: string, { relations, question }: Personal = {}): void {
    const before = this.#parts.get(agent) ?? {};
    if (relations || question) this.#parts.set(agent, { relations, question });
    else if (!this.#parts.delete(agent)) return;
    const [was, is] = [before.relations ?? {}, relations ?? {}];
    const players = Object.keys({ ...was, ...is }).filter((id) => !equal(own(was, id), own(is, id)));
    if (before.question !== question) players.push(...[before.question, question].flatMap((each) => each?.to ?? []));
    for (const player of players) this.#changed.set(player, (this.#changed.get(player) ?? new Set()).add(agent));
  }

  hasNewsFor(player: string | null): boolean {
    return player !== null && this.#changed.has(player);
  }

  /** Whether a player's frame must differ from the shared one. A whole record would replace the player's part of it. */
  affects(player: string, { put = [] }: Changes<LiveAgent> = {}): boolean {
    return this.hasNewsFor(player) || put.some(({ id }) => this.#concerns(id, player));
  }

  withPart(agent: LiveAgent, redactor: Redactor): LiveAgent {
    const part = this.#parts.get(agent.id);
    return part ? { ...agent, ...redactor.personal(part) } : agent;
  }

  /** The shared changes, with each agent whose part has changed sent whole. `shown` gives a record that the socket sees. */
  changesFor(
    player: string,
    redactor: Redactor,
    { remove, put = [], patch = [] }: Changes<LiveAgent> = {},
    shown: (id: string) => LiveAgent | undefined,
  ): Changes<LiveAgent> {
    const whole = new Set([...put.map(({ id }) => id), ...(this.#changed.get(player) ?? [])]);
    return {
      remove,
      put: [...whole].flatMap((id) => shown(id) ?? []).map((agent) => this.withPart(agent, redactor)),
      patch: patch.filter(({ id }) => !whole.has(id)),
    };
  }

  #concerns(agent: string, player: string): boolean {
    const { relations = {}, question } = this.#parts.get(agent) ?? {};
    return question?.to === player || Object.hasOwn(relations, player);
  }
}
