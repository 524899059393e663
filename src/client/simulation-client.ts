import type { EventPage } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import type { Save } from "../../schemas/save.ts";
import type { OrderView } from "../../schemas/views.ts";
import type { Body, EventOptions } from "./bodies.ts";
import { Live, type LiveOptions } from "./live/live.ts";
import type { CallOptions } from "./options.ts";
import type { Resource } from "./resource.ts";

/** The routes of anything that keeps its own time, whoever lives in it. */
export class SimulationClient {
  constructor(protected readonly resource: Resource) {}

  /** Opens a socket, and mirrors what it sends. */
  live(options?: LiveOptions): Live {
    return new Live(this.resource.at("live"), options);
  }

  /** Moves time on, in either clock mode. */
  advance(seconds: number, options?: CallOptions): Promise<SceneView> {
    return this.resource.at("advance").post({ seconds }, options);
  }

  events(query?: EventOptions, options?: CallOptions): Promise<EventPage> {
    return this.resource.at("events").get(query, options);
  }

  /** The orders that wait for the game. */
  async orders(options?: CallOptions): Promise<OrderView[]> {
    return (await this.resource.at("orders").get<{ orders: OrderView[] }>({}, options)).orders;
  }

  /** Refused with 409 if the order has already ended. */
  report(order: string, report: Body<"report">, options?: CallOptions): Promise<OrderView> {
    return this.resource.at("orders", order).post(report, options);
  }

  save(options?: CallOptions): Promise<Save> {
    return this.resource.at("save").get({}, options);
  }

  loadSave(save: Body<"loadSave">, options?: CallOptions): Promise<SceneView> {
    return this.resource.at("save").put(save, options);
  }
}
