import type { Changes, Frame, LiveAgent, LiveScene, Snapshot } from "../../../schemas/live.ts";
import type { AgentView, EntityView, OrderView } from "../../../schemas/views.ts";
import { facingAt, levelAt, placeAt } from "../../core/anchors.ts";

/**
 * The client's copy of a scene, built from a snapshot and frames. A record that changes is replaced, never
 * altered, so `!==` finds what is new.
 */
export class Mirror {
  readonly agents = new Map<string, LiveAgent>();
  readonly entities = new Map<string, EntityView>();
  readonly orders = new Map<string, OrderView>();
  scene: LiveScene | undefined;
  player: string | null = null;
  epoch: string | undefined;
  seq = 0;
  durableSeq = 0;
  tick = 0;
  t = 0;

  apply(message: Snapshot | Frame): void {
    if (message.type === "snapshot") this.#replace(message);
    else this.#update(message);
    this.epoch = message.epoch;
    this.seq = message.seq;
    this.durableSeq = message.durableSeq;
    this.tick = message.tick;
    this.t = message.t;
  }

  /** What `GET` gave for the agent at this tick. */
  agent(id: string): AgentView | undefined {
    const record = this.agents.get(id);
    if (!record || !this.scene) return undefined;
    const { walk, levels, ...view } = record;
    const { tick } = this;
    const tickSeconds = this.scene.clock.tick;
    return {
      ...view,
      ...(walk && { at: placeAt(walk, tick, tickSeconds), facing: facingAt(walk, tick, tickSeconds) }),
      needs: Object.fromEntries(Object.entries(levels).map(([name, level]) => [name, levelAt(level, tick)])),
    };
  }

  #replace(snapshot: Snapshot): void {
    this.scene = snapshot.scene;
    this.player = snapshot.player;
    for (const records of [this.agents, this.entities, this.orders]) records.clear();
    applyChanges(this.agents, { put: snapshot.agents });
    applyChanges(this.entities, { put: snapshot.entities });
    applyChanges(this.orders, { put: snapshot.orders });
  }

  #update(frame: Frame): void {
    if (frame.scene && this.scene) this.scene = { ...this.scene, ...frame.scene };
    applyChanges(this.agents, frame.agents);
    applyChanges(this.entities, frame.entities);
    applyChanges(this.orders, frame.orders);
  }
}

function applyChanges<T extends { id: string; blackboard?: object }>(
  records: Map<string, T>,
  { remove = [], put = [], patch = [] }: Changes<T> = {},
): void {
  for (const id of remove) records.delete(id);
  for (const record of put) records.set(record.id, record);
  for (const fields of patch) {
    const old = records.get(fields.id);
    if (!old) continue;
    const merged = fields.blackboard && { blackboard: { ...old.blackboard, ...fields.blackboard } };
    records.set(old.id, { ...old, ...fields, ...merged });
  }
}
