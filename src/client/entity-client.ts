import type { Replayed } from "../../schemas/history.ts";
import type { EntityView, Passage } from "../../schemas/views.ts";
import type { Body } from "./bodies.ts";
import type { CallOptions, ReadOptions } from "./options.ts";
import type { Resource } from "./resource.ts";

/** The routes of one entity or player. */
export class EntityClient {
  constructor(private readonly resource: Resource) {}

  get(options?: ReadOptions): Promise<EntityView & Replayed> {
    return this.resource.get({}, options);
  }

  /** Adds or replaces the entity. */
  put(entity: Body<"putEntity">, options?: CallOptions): Promise<EntityView> {
    return this.resource.put(entity, options);
  }

  /** A null removes an optional part. */
  patch(change: Body<"patchEntity">, options?: CallOptions): Promise<EntityView> {
    return this.resource.patch(change, options);
  }

  delete(options?: CallOptions): Promise<void> {
    return this.resource.delete({}, options);
  }

  /** Takes this player through the portal that it stands at. */
  pass(request: Body<"pass"> = {}, options?: CallOptions): Promise<Passage> {
    return this.resource.at("pass").post(request, options);
  }

  /** Puts a customer in this service point's queue. */
  joinQueue(customer: string, request: Body<"joinQueue"> = {}, options?: CallOptions): Promise<EntityView> {
    return this.resource.at("queue", customer).put(request, options);
  }

  leaveQueue(customer: string, options?: CallOptions): Promise<void> {
    return this.resource.at("queue", customer).delete({}, options);
  }
}
