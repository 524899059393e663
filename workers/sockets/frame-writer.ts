import type { SceneEvent } from "../../schemas/events.ts";
import type { Changes, Frame, LiveAgent, Snapshot, Stamp } from "../../schemas/live.ts";

export type FrameContents = Omit<Frame, keyof Stamp | "type">;
export type SnapshotContents = Omit<Snapshot, keyof Stamp | "type">;

const same = <T>(value: T) => value;
const field = (name: string, json: string | undefined) => (json === undefined ? "" : `,"${name}":${json}`);

/**
 * Writes the snapshots and frames of one moment, in the plain form. Sockets whose areas overlap are sent the same
 * records and events, so the JSON of each is written once and shared.
 */
export class FrameWriter {
  protected readonly stamp: Stamp;
  readonly #texts = new Map<unknown, string>();
  readonly #frameStart: string;

  /** A frame starts with `frameStamp`. */
  constructor(stamp: Stamp, frameStamp: Partial<Stamp> = stamp) {
    this.stamp = stamp;
    this.#frameStart = JSON.stringify({ type: "frame", ...frameStamp }).slice(0, -1);
  }

  snapshot({ agents, events, ...rest }: SnapshotContents): string {
    const start = JSON.stringify({ type: "snapshot", ...this.stamp, ...rest }).slice(0, -1);
    const agentsJson = JSON.stringify(agents.map(this.agent));
    return `${start}${field("agents", agentsJson)}${field("events", this.events(events))}}`;
  }

  frame({ scene, agents, entities, orders, events }: FrameContents): string {
    const fields =
      field("scene", scene && this.json(scene, same)) +
      field("agents", this.#changes<LiveAgent>(agents, this.agent)) +
      field("entities", this.#changes(entities, same)) +
      field("orders", this.#changes(orders, same)) +
      field("events", events?.length ? this.events(events) : undefined);
    return `${this.#frameStart}${fields}}`;
  }

  /** An agent's record or patch, as it is sent. */
  protected readonly agent: (agent: Partial<LiveAgent>) => object = same;

  protected events(events: SceneEvent[]): string {
    return `[${events.map((event) => this.json(event, same))}]`;
  }

  protected json<T>(value: T, asSent: (value: T) => unknown): string {
    let text = this.#texts.get(value);
    if (text === undefined) {
      text = JSON.stringify(asSent(value));
      this.#texts.set(value, text);
    }
    return text;
  }

  #changes<T extends { id: string }>(changes: Changes<T> | undefined, asSent: (record: Partial<T>) => object) {
    if (!changes) return undefined;
    const { remove, put, patch } = changes;
    const list = (records?: Partial<T>[]) =>
      records?.length ? `[${records.map((record) => this.json(record, asSent))}]` : undefined;
    const removed = remove?.length ? JSON.stringify(remove) : undefined;
    return `{${(field("remove", removed) + field("put", list(put)) + field("patch", list(patch))).slice(1)}}`;
  }
}
