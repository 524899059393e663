import type { Replayed, TimelinePage, TimelineQuery } from "../../schemas/history.ts";
import type { AgentView, OfferResult } from "../../schemas/views.ts";
import type { Why } from "../../schemas/why.ts";
import type { Body } from "./bodies.ts";
import type { CallOptions, ReadOptions } from "./options.ts";
import type { Resource } from "./resource.ts";

/** The routes of an agent, whether it lives in a scene or in its own Durable Object. */
export class AgentRoutes {
  constructor(protected readonly resource: Resource) {}

  get(options?: ReadOptions): Promise<AgentView & Replayed> {
    return this.resource.get({}, options);
  }

  /** Objects in the blackboard are merged. */
  patch(change: Body<"patchAgent">, options?: CallOptions): Promise<AgentView> {
    return this.resource.patch(change, options);
  }

  delete(options?: CallOptions): Promise<void> {
    return this.resource.delete({}, options);
  }

  /** What the agent is doing, and why. */
  why(options?: ReadOptions): Promise<Why & Replayed> {
    return this.resource.at("why").get({}, options);
  }

  /** A page of the agent's latest moments, each with its events and the reasons for them. */
  timeline(query?: TimelineQuery, options?: CallOptions): Promise<TimelinePage> {
    return this.resource.at("timeline").get(query, options);
  }

  /** Offers an interrupt. A declined offer is an answer, not an error. */
  offer(offer: Body<"offer">, options?: CallOptions): Promise<OfferResult> {
    return this.resource.at("interrupts").post(offer, options);
  }

  cancelInterrupt(options?: CallOptions): Promise<void> {
    return this.resource.at("interrupt").delete({}, options);
  }

  /** Pauses the agent until `ttl` runs out, as for a conversation. Refused with 409 if someone else has paused it. */
  pause(pause: Body<"pause"> = {}, options?: CallOptions): Promise<AgentView> {
    return this.resource.at("pause").put(pause, options);
  }

  unpause(holder: { by?: string } = {}, options?: CallOptions): Promise<AgentView> {
    return this.resource.at("pause").delete(holder, options);
  }

  signal(signal: Body<"signal">, options?: CallOptions): Promise<void> {
    return this.resource.at("signals").post(signal, options);
  }

  /** Answers the agent's open `question`. Refused with 409 if it has none for that player. */
  answer(answer: Body<"answer">, options?: CallOptions): Promise<void> {
    return this.resource.at("answers").post(answer, options);
  }

  /** Calls an election: the agent chooses among its behaviours again. */
  elect(options?: CallOptions): Promise<void> {
    return this.resource.at("elections").post(undefined, options);
  }

  plug(socket: string, node: Body<"plug">, options?: CallOptions): Promise<AgentView> {
    return this.resource.at("sockets", socket).put(node, options);
  }

  unplug(socket: string, options?: CallOptions): Promise<void> {
    return this.resource.at("sockets", socket).delete({}, options);
  }

  /** Sends the agent to a scene, or to `"@own"`. Resolves on departure; a refusal comes later, as `travel.refused`. */
  travel(travel: Body<"travel">, options?: CallOptions): Promise<void> {
    return this.resource.at("travel").post(travel, options);
  }
}

/** An agent that lives in a scene. */
export class AgentClient extends AgentRoutes {
  /** Spawns or replaces the agent. */
  put(agent: Body<"putAgent">, options?: CallOptions): Promise<AgentView> {
    return this.resource.put(agent, options);
  }
}
