import type { Lens } from "../access/lens.ts";
import type { HostedScene } from "./hosted-scene.ts";
import type { Read } from "./protocol.ts";

/** What a token may not read at all has been refused by now, and so needs no lens. */
export function read(hosted: HostedScene, what: Read, lens: Lens): unknown {
  const { scene } = hosted;
  switch (what.of) {
    case "agent":
      return lens.record(scene.agent(what.id));
    case "entity":
      return lens.record(scene.entity(what.id));
    case "agents": {
      const page = scene.agents(what);
      return { ...page, agents: page.agents.map(lens.record) };
    }
    case "entities":
      return { entities: scene.entities().map(lens.record) };
    case "events": {
      const page = scene.events(what);
      return { ...page, events: lens.events(page.events) };
    }
    case "path":
      return scene.path(what.from, what.to);
    case "why":
      return scene.why(what.id);
    case "orders":
      return { orders: hosted.orders() };
    case "webhooks":
      return { webhooks: hosted.outbox.statuses() };
    case "interrupts":
    case "map":
    case "save":
      return scene[what.of]();
  }
}
