import assert from "node:assert/strict";
import { Refusal } from "../../../src/core/refusal.ts";
import { Scene } from "../../../src/scene/scene.ts";
import { loadWorld } from "../../../src/world/load.ts";
import { RelationArchive } from "../../../workers/storage/relation-archive.ts";
import { SceneStore } from "../../../workers/storage/scene-store.ts";

/** What a scene must be: the bare engine, given each stored change once, with no host and no faults. */
export class Model {
  readonly scene: Scene;
  /** Every event so far. */
  readonly events;

  constructor(world, checkpoint: string, events) {
    this.events = [...events];
    this.scene = Scene.restore(world, checkpoint, { events, log() {} });
    this.scene.listen((event) => this.events.push(event));
  }

  /** Takes the host's word for it, just after a checkpoint. */
  static storedIn(rows, extensions): Model {
    const store = new SceneStore(rows);
    const { checkpoint, journal } = store.read();
    assert.equal(journal.length, 0);
    const model = new Model(loadWorld(store.world("json"), extensions), checkpoint.engine, checkpoint.events);
    // With no host, the engine holds the relations of absent players itself.
    for (const [subject, relations] of new RelationArchive(store.records, store.header().salt).read())
      model.scene.apply({ type: "loadRelations", subject, relations });
    return model;
  }

  /** A copy, at the time that the host reports. Ticks are no promise until a change is stored after them. */
  at(t: number): Model {
    const later = new Model(this.scene.world, this.scene.checkpoint(), this.events);
    const tick = later.scene.ticksIn(t);
    assert.ok(tick >= this.scene.tick, `time went back to ${t}, before a change that was stored at ${this.scene.t}`);
    later.scene.advanceTo(tick);
    return later;
  }

  /** Undefined if it is refused. */
  perform(ask): { result: unknown } | undefined {
    const { scene } = this;
    try {
      if (ask.type === "advance") return { result: void scene.advance(ask.seconds) };
      if (ask.type === "command") return { result: scene.apply(structuredClone(ask.command)) };
      if (ask.type === "putWorld") scene.apply({ type: "updateWorld", body: JSON.parse(ask.world.json), force: true });
      return { result: undefined };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  /** What each read must give. */
  get readings() {
    const { scene } = this;
    return {
      agents: scene.agents(),
      entities: { entities: scene.entities() },
      orders: { orders: scene.orders() },
      interrupts: scene.interrupts(),
      events: scene.events(),
      save: scene.save(),
    };
  }
}
