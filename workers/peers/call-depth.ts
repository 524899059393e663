import { isFromPeer } from "../core/idempotency.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { SceneRequest } from "../core/protocol.ts";

/**
 * Cloudflare counts an object's outgoing call as a subrequest of its newest incoming one, and refuses a chain that gets
 * too deep. Scenes that trade travellers would deepen the chain for ever, so past a limit their calls wait for an
 * alarm, which starts a new chain.
 */
export class CallDepth {
  #depth = 0;

  get isAtLimit(): boolean {
    return this.#depth >= HOST_LIMITS.callDepth;
  }

  /** A peer of 0.1.0 does not say how deep its call is. */
  noteRequest({ ask, depth }: SceneRequest): void {
    this.#depth = depth ?? (isFromPeer(ask) ? HOST_LIMITS.callDepth : 1);
  }

  noteAlarm(): void {
    this.#depth = 0;
  }

  /** Marks an outgoing call with its depth. */
  stamp<R extends SceneRequest>(request: R): R {
    return { ...request, depth: this.#depth + 1 };
  }
}
