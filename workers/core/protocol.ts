import type { Batch } from "../../schemas/batch.ts";
import type { Command } from "../../schemas/commands.ts";
import type { Place, Point } from "../../schemas/common.ts";
import type { FactQuery } from "../../schemas/facts.ts";
import type { Rollback, SpanQuery, TimelineQuery } from "../../schemas/history.ts";
import type { SceneChange } from "../../schemas/http.ts";
import type { Grant } from "../../schemas/tokens.ts";
import type { Traveller } from "../../schemas/travel.ts";
import type { Problem } from "../../schemas/views.ts";
import type { SplitJson } from "../../src/document/split-json.ts";

/** A world as JSON, and the text that its author wrote. */
export interface SentWorld {
  json: string;
  source: string;
}

export type Read =
  | { of: "scene" | "entities" | "interrupts" | "orders" | "save" | "webhooks" }
  | { of: "map"; name?: string }
  | { of: "agent" | "entity" | "why"; id: string }
  | { of: "agents"; limit?: number; after?: string }
  | { of: "events"; limit?: number; after?: number; agent?: string }
  | ({ of: "facts" } & FactQuery)
  | { of: "path"; from: Point; to: Point; map?: string; toMap?: string };

export type PastRead =
  | { of: "history" }
  | { of: "moment"; at: number; read: Read }
  | { of: "snapshot"; at: number }
  | { of: "world"; at: number; as: keyof SentWorld }
  | ({ of: "events"; limit?: number; after?: number; agent?: string } & SpanQuery)
  | ({ of: "recording" } & SpanQuery)
  | ({ of: "timeline"; id: string } & TimelineQuery);

export type RollbackAsk = { type: "rollback" } & Rollback;

/** A player's move over a socket. Unlike a command it gets no answer, so it need not be stored at once. */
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

/** Hands a traveller to its destination. The reply is a `Verdict`. */
export interface Arrival {
  type: "arrive";
  /** From the destination's `Greeting`. */
  instance: string;
  from: { scene: string; instance: string };
  /** The journey's number at the sender. */
  n: number;
  /** The sender will never again ask about a journey whose `n` is lower than this. */
  settledBelow: number;
  traveller: Traveller;
  at: Place | null;
}

/** Tells a traveller's sender that its journey `n` was accepted, in case the verdict was lost. The reply is `true`. */
export interface Confirmation {
  type: "confirm";
  /** The sender's. */
  instance: string;
  n: number;
}

/** The reply to `greet`, which a scene sends to learn the instance of a destination before it hands over an agent. */
export interface Greeting {
  instance: string;
}

/** Why the destination refused the traveller, or null if it accepted. */
export interface Verdict {
  refusal: string | null;
}

/**
 * A claim to one place under a scene's interrupt cap. `holder` is the claimant's instance, and `n` counts its claims.
 */
export interface Claim {
  holder: string;
  n: number;
}

/** The reply to `acquire` is a boolean: whether the lease is granted. */
export interface LeaseAsk extends Claim {
  type: "acquire" | "release";
  /** The claim is for the key's urgent offer, which may displace an interrupt that a token made. */
  isUrgent?: boolean;
}

/** The requests that one object makes of another. Each is safe to repeat. */
export type PeerAsk =
  { type: "greet"; orCreate?: { world: SentWorld; home: string | null } } | Arrival | Confirmation | LeaseAsk;

/** The requests that need the scene in memory. */
export type SceneAsk =
  | { type: "read"; read: Read }
  /** `save` stands for the body of a large `loadSave`. The object fills it in from a stream. */
  | { type: "command"; command: Command; save?: SplitJson }
  | { type: "patchScene"; change: SceneChange }
  | ({ type: "batch" } & Batch)
  | { type: "advance"; seconds: number }
  | { type: "readPast"; read: PastRead }
  | RollbackAsk
  /** A socket has opened. */
  | { type: "join" }
  | Move
  | PeerAsk
  | PutOwnAgent
  | { type: "putWorld"; world: SentWorld; force?: boolean; dryRun?: boolean; ifMatch?: string };

export interface DeleteAsk {
  type: "delete";
  force?: boolean;
}

/** The requests that are answered from storage alone, and so work on a scene that cannot run. */
export type StorageAsk = { type: "getWorld"; as: keyof SentWorld } | DeleteAsk | { type: "relist" };

/** What a request asks for, apart from who sent it and to which scene. */
export type Ask = SceneAsk | StorageAsk | { type: "ticket" };

/** Makes a change safe to send twice. */
export type IdempotencyKey =
  /** The client's `Idempotency-Key`. `key` includes the sender, and `fingerprint` is a hash of the request. */
  | { by: "client"; key: string; fingerprint: string }
  /** Made by the Worker for its own retries, which follow within a second. */
  | { by: "worker"; key: string; isRetry: boolean };

/** A token that has been verified. */
export interface VerifiedToken {
  grant: Grant;
  /** Whom rates, sockets and idempotency keys are counted against: the token's player, or else the token itself. */
  holder: string;
  expiresAt: number;
}

/**
 * What a Worker sends to a scene's object. During a deploy a new Worker may call an old object, so only ever add
 * fields, and never rename one. An old object ignores a new field, so what it must not ignore needs a new type.
 */
export interface SceneRequest<A extends Ask = Ask> {
  scene: string;
  ask: A;
  once?: IdempotencyKey;
  /** Absent when the caller has the server's key. */
  pass?: VerifiedToken;
  /** The caller can take a long answer as a stream. */
  takesStream?: boolean;
  /** For a call from another object: how many calls are in its chain. */
  depth?: number;
  /** For a request from one of the scene's own handlers: how many handlers in a row led to it. */
  handlerDepth?: number;
  /** The home scene's reply to `Failure.leaseRequest`. The object adds this itself when it queues the offer again. */
  leaseReply?: LeaseReply;
  /** From `Success.prepared`. The object adds this itself when it queues a rollback again. */
  prepared?: unknown;
}

export interface LeaseReply {
  n: number;
  answer: Answer;
}

export interface Success {
  ok: true;
  /** Already JSON, so that later commands in the same batch cannot alter the answer. */
  body?: string;
  /** In place of a `body` that may be too large for one string. This field never leaves the object. */
  pieces?: string[];
  /** In place of an answer: a replay, to be run outside the queue. It gives the answer, or else what it has `prepared`. */
  deferred?: () => Promise<Success>;
  prepared?: unknown;
  created?: boolean;
  /** Names the present revision of the world. */
  etag?: string;
}

export interface Failure {
  ok: false;
  status: number;
  detail: string;
  errors?: Problem[];
  /** The position of a player whose move was refused as too fast. */
  stillAt?: Point;
  /** The call to make to the home scene before this offer can be answered. This field never leaves the object. */
  leaseRequest?: SceneRequest<LeaseAsk>;
}

export type Answer = Success | Failure;

/** A successful answer whose body is this value. */
export const json = (value: unknown): Success => ({ ok: true, body: JSON.stringify(value) });
