import type { Point } from "../../../schemas/common.ts";
import type { SceneEvent } from "../../../schemas/events.ts";
import type { Frame, LiveAgent, Snapshot, Stamp } from "../../../schemas/live.ts";
import { actionDefaults, type CompactPath, DIRECTIONS, timeOfTick } from "../../core/compact-form.ts";

/** Turns snapshots and frames of the compact form into plain ones, in place. A plain message is left as it is. */
export class Expander {
  #stamp: Omit<Stamp, "t"> | undefined;
  #tickSeconds = 0;

  expand<M extends Snapshot | Frame>(compact: M): M {
    const message: Snapshot | Frame = { ...this.#stamp, ...compact };
    const { epoch, seq, durableSeq, tick, running, events = [] } = message;
    this.#stamp = { epoch, seq, durableSeq, tick, running };
    this.#tickSeconds = message.scene?.clock?.tick ?? this.#tickSeconds;
    message.t ??= timeOfTick(tick, this.#tickSeconds);

    const lists = message.type === "snapshot" ? [message.agents] : [message.agents?.put, message.agents?.patch];
    for (const agent of lists.flat()) if (agent) this.#expandAgent(agent, message.t);
    let nextSeq = seq + 1;
    for (let i = events.length - 1; i >= 0; i--) {
      const { seq = nextSeq - 1, t = message.t, ...event } = events[i] as SceneEvent;
      nextSeq = seq;
      expandPathOf(event as { path?: Point[] });
      events[i] = { seq, t, ...event };
    }
    return message as M;
  }

  #expandAgent(agent: Partial<LiveAgent>, t: number): void {
    const { walk, action } = agent;
    if (walk) expandPathOf(walk);
    if (!action) return;
    expandPathOf(action);
    agent.action = { ...actionDefaults(walk, t, this.#tickSeconds), ...action };
  }
}

function expandPathOf(holder: { path?: CompactPath | null }): void {
  if (!holder.path) return;
  const path: Point[] = [];
  for (const part of holder.path) {
    if (typeof part !== "number") {
      path.push(part);
      continue;
    }
    const [x, y] = path[path.length - 1] as Point;
    const [dx, dy] = DIRECTIONS[part % 10] as Point;
    for (let step = 1; step <= part / 10; step++) path.push([x + step * dx, y + step * dy]);
  }
  holder.path = path;
}
