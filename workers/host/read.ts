import { onMap } from "../../src/core/position.ts";
import type { Scene } from "../../src/scene/scene.ts";
import type { Redactor } from "../access/redactor.ts";
import type { Read } from "../core/protocol.ts";
import { olderObject } from "../core/releases.ts";
import type { Runtime } from "./runtime.ts";

/** Reads that tokens may not make at all have already been refused, so those need no redactor. */
export function read({ hosted, outbox }: Runtime, what: Read, redactor: Redactor): unknown {
  if (what.of === "orders") return { orders: hosted.showOrders() };
  return what.of === "webhooks" ? { webhooks: outbox.statuses() } : readScene(hosted.scene, what, redactor);
}

/** The reads that the engine answers alone, whether it runs the present or replays the past. */
export function readScene(scene: Scene, what: Read, redactor: Redactor): unknown {
  switch (what.of) {
    case "agent":
      return redactor.record(scene.agent(what.id));
    case "entity":
      return redactor.record(scene.entity(what.id));
    case "agents": {
      const page = scene.agents(what);
      return { ...page, agents: page.agents.map(redactor.record) };
    }
    case "entities":
      return { entities: scene.entities().map(redactor.record) };
    case "events": {
      const page = scene.events(what);
      return { ...page, events: redactor.events(page.events) };
    }
    case "path":
      return scene.path(onMap(what.from, what.map), onMap(what.to, what.toMap));
    case "why":
      return scene.why(what.id);
    case "facts":
      return { facts: scene.facts(what) };
    case "orders":
      return { orders: scene.orders() };
    case "interrupts":
      return scene.interrupts();
    case "map":
      return scene.map(what.name);
    default:
      throw olderObject();
  }
}
