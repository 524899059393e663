import type { Command } from "../../schemas/commands.ts";
import type { Place, Point } from "../../schemas/common.ts";
import type { SceneChange } from "../../schemas/http.ts";
import type { Grant } from "../../schemas/tokens.ts";
import type { Traveller } from "../../schemas/travel.ts";
import type { Problem } from "../../schemas/views.ts";

/** A world as JSON, and the text that its author wrote. */
export interface SentWorld {
  json: string;
  source: string;
}

export type Read =
  | { of: "scene" | "entities" | "interrupts" | "orders" | "map" | "save" | "webhooks" }
  | { of: "agent" | "entity" | "why"; id: string }
  | { of: "agents"; limit?: number; after?: string }
  | { of: "events"; limit?: number; after?: number; agent?: string }
  | { of: "path"; from: Point; to: Point };

/** Unlike a command, it has no answer that must wait for it to be stored. */
export interface Move {
  type: "move";
  player: string;
  at: Point;
  facing?: number;
}

export interface PutOwnAgent {
  type: "putOwnAgent";
  world: SentWorld;
  agent: Command<"putAgent">["body"];
  home: string | null;
  force?: boolean;
  ifMatch?: string;
}

/** Its reply is a `Verdict`. */
export interface Arrival {
  type: "arrive";
  /** From the destination's `Greeting`. */
  instance: string;
  from: { scene: string; instance: string };
  n: number;
  /** The sender will never again ask about a lower `n`. */
  settledBelow: number;
  traveller: Traveller;
  at: Place | null;
}

export interface Greeting {
  instance: string;
}

export interface Verdict {
  refusal: string | null;
}

/** A place under a scene's cap: the `n`th that one instance has asked for. */
export interface Claim {
  holder: string;
  n: number;
}

/** The reply to `acquire` is whether it is granted. */
export type LeaseAsk = Claim & { type: "acquire" | "release" };

/** What one object asks of another. Each is safe to repeat. */
export type PeerAsk = { type: "greet"; orCreate?: { world: SentWorld; home: string | null } } | Arrival | LeaseAsk;

/** What is asked of a running scene. */
export type SceneAsk =
  | { type: "read"; read: Read }
  | { type: "command"; command: Command }
  | { type: "patchScene"; change: SceneChange }
  | { type: "advance"; seconds: number }
  /** A socket has opened. */
  | { type: "join" }
  | Move
  | PeerAsk
  | PutOwnAgent
  | { type: "putWorld"; world: SentWorld; force?: boolean; dryRun?: boolean; ifMatch?: string };

/** What is answered from storage alone, and so works on a scene that cannot run. */
export type StorageAsk = { type: "getWorld"; as: keyof SentWorld } | { type: "delete" } | { type: "relist" };

export type Ask = SceneAsk | StorageAsk;

/** Makes a change safe to send twice. */
export type IdempotencyKey =
  /** The client's `Idempotency-Key`. `key` names it and its owner; `fingerprint`, the request. */
  | { by: "client"; key: string; fingerprint: string }
  /** Made by the Worker for its own retries, which follow within a second. */
  | { by: "worker"; key: string; isRetry: boolean };

/** A token that has been verified. */
export interface VerifiedToken {
  grant: Grant;
  /** Whose rates, sockets and idempotency keys it uses: its player's, or else its own. */
  holder: string;
  expiresAt: number;
}

/** What a Worker sends to a scene's object. A new Worker may call an old object, so only ever add to it. */
export interface SceneRequest<A extends Ask = Ask> {
  scene: string;
  ask: A;
  once?: IdempotencyKey;
  /** Absent for the key's holder. */
  pass?: VerifiedToken;
  /** Added by the object itself, to an offer that has waited for a lease. */
  leaseReply?: LeaseReply;
}

export interface LeaseReply {
  n: number;
  answer: Answer;
}

export interface Success {
  ok: true;
  /** Already JSON, so that later commands in its batch cannot alter it. */
  body?: string;
  created?: boolean;
  /** Names the present revision of the world. */
  etag?: string;
}

export interface Failure {
  ok: false;
  status: number;
  detail: string;
  errors?: Problem[];
  /** Where a player who moved too fast is. */
  stillAt?: Point;
  /** What must be asked of the home scene before this offer can be answered. It never leaves the object. */
  leaseRequest?: SceneRequest<LeaseAsk>;
}

export type Answer = Success | Failure;
