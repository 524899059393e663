import type { Point } from "../../schemas/common.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { LiveAgent, Stamp } from "../../schemas/live.ts";
import { actionDefaults, type CompactPath, DIRECTIONS } from "../../src/core/compact-form.ts";
import { equal } from "../../src/core/value.ts";
import { isRun, packPath } from "../../src/space/packed-path.ts";
import { FrameWriter } from "./frame-writer.ts";

/** Writes the compact form, which the client's `Expander` turns back into the plain one. */
export class CompactWriter extends FrameWriter {
  readonly #tickSeconds: number;

  /** `previous` is the stamp of the last message that each socket was sent. */
  constructor(stamp: Stamp, previous: Partial<Stamp>, tickSeconds: number) {
    super(stamp, withoutDefaults(stamp, { ...previous, t: stamp.t }));
    this.#tickSeconds = tickSeconds;
  }

  protected override readonly agent = (agent: Partial<LiveAgent>): object => {
    const { walk, action } = agent;
    const defaults = actionDefaults(walk, this.stamp.t, this.#tickSeconds);
    return {
      ...agent,
      action: action && withCompactPath(withoutDefaults(action, defaults)),
      walk: walk && withCompactPath(walk),
    };
  };

  /** An event has a `seq` only where the numbers skip, counting back from the message's. */
  protected override events(events: SceneEvent[]): string {
    const texts = events.map((event, i) => {
      const text = this.json(event, this.#event);
      const nextSeq = events[i + 1]?.seq ?? this.stamp.seq + 1;
      return event.seq === nextSeq - 1 ? text : `{"seq":${event.seq},${text.slice(1)}`;
    });
    return `[${texts}]`;
  }

  readonly #event = (event: SceneEvent) => withCompactPath(withoutDefaults(event, { seq: event.seq, t: this.stamp.t }));
}

function withoutDefaults<T extends object>(value: T, defaults: Partial<T>): Partial<T> {
  const rest: Partial<T> = {};
  for (const key in value) if (!equal(value[key], defaults[key])) rest[key] = value[key];
  return rest;
}

function withCompactPath(holder: object): object {
  const { path } = holder as { path?: Point[] | null };
  return path ? { ...holder, path: compactPath(path) } : holder;
}

function compactPath(path: Point[]): CompactPath {
  return packPath(path).map((segment) => {
    if (!isRun(segment)) return (Array.isArray(segment) ? segment : segment.at) as Point;
    const [dx, dy, steps] = segment;
    return 10 * steps + DIRECTIONS.findIndex(([x, y]) => x === dx && y === dy);
  });
}
