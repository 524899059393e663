// The JSON that a scene's object stores. Every field name here is part of the stored format; see docs/formats.md.

import type { SceneEvent } from "../../schemas/events.ts";
import type { Origin } from "../../schemas/travel.ts";
import type { Claim } from "../core/protocol.ts";
import type { HistoryRecord } from "./history-format.ts";
import type { Progress } from "./journal.ts";
import type { RetryReceipts } from "./receipts.ts";

export const STORAGE_VERSION = 1;

/** Written together with the world. */
export interface Header {
  id: string;
  /** Tells this scene from any other that has had, or will have, the same id. */
  instance: string;
  etag: string;
  /** Seeds the hash of idempotency keys. It is secret, so that nobody can choose keys that share a row. */
  salt: string;
  /** The scene's world is the one bundled with the Worker, and is updated by each deploy. */
  bundled: boolean;
  /** The extension names that were registered when the world was stored. */
  registered?: ExtensionNames;
  /** The hash of a bundled world that a rollback has undone. The scene takes any other that a deploy brings. */
  rolledBack?: string;
}

export type ExtensionNames = Partial<Record<"tasks" | "functions" | "behaviours" | "changes", string[]>>;

/** The host's part of a commit. It shares the commit's row, so it is billed nothing extra. */
export interface HostRecord {
  /** Whole in every commit. */
  state: HostState;
  /** This list and `outbox` are whole in a checkpoint. A journal entry holds only their new items. */
  retries: RetryReceipts;
  outbox: StoredQueue[];
  /** Absent when the Worker has no handlers. */
  handlers?: HandlersRecord;
  /** Only in a checkpoint. */
  history?: HistoryRecord;
}

export interface HandlersRecord {
  /** One for each handler, whose name is the queue's `url`. Like `outbox`, a journal entry holds only new posts. */
  queues: StoredQueue[];
  orders: OrderAttempts[];
  allowance: AllowanceState;
}

/** The calls that have been started for one open order. */
export interface OrderAttempts {
  id: string;
  count: number;
  retryAt: number;
  /** A call has ended in failure, and so is known to have been made. */
  hasFailed?: boolean;
}

/** How many of a day's handler calls were used up at the wall time `at`. */
export interface AllowanceState {
  used: number;
  at: number;
}

interface Commit extends HostRecord {
  /** Counts checkpoints. The journal is overwritten, never deleted: an entry of another generation marks its end. */
  generation: number;
}

export interface Checkpoint extends Commit {
  events: SceneEvent[];
  engine: string;
}

export interface JournalEntry extends Commit, Progress {}

export interface HostState {
  pace: PaceState;
  counters: Counters;
  /** Changes when events that sockets were sent may have been lost; see docs/protocol.md. */
  epoch: string;
  /** The stored name of `Pace.isWatched`: sockets were open, and may have been sent more than this commit holds. */
  isLive: boolean;
  players: StoredPresence;
  peers: PeersState;
}

export interface PaceState {
  /** The scene was at `anchorTick` at the wall time `anchorAt`. */
  anchorAt: number;
  anchorTick: number;
  paused: boolean;
  speed: number;
  lastRequestAt: number;
  lastChangeAt: number;
  /** How many catch-up slices in a row have left the scene behind the wall clock. */
  slicesBehind: number;
  /** Scene seconds that were skipped because the scene could not keep up. */
  slipped: number;
  /** The rate limit on alarms: the time at which a full burst is available again. */
  rationUsedTo: number;
  /** When the scene last gave up catching up. */
  slippedAt?: number;
  /** The engine steps that a scene second is expected to take. */
  stepsPerSecond?: number;
  /** No event that an output awaits comes before this tick, unless the scene is changed. */
  quietUntil?: number;
  /** The wakes that have counted against `clock.wakesPerDay`, in the day that ends at `until`. */
  outputWakes?: { count: number; until: number };
}

/** What the scene has been billed for since `since`. */
export interface Counters {
  since: number;
  requests: number;
  messages: number;
  alarms: number;
  rowsWritten: number;
  awakeMs: number;
}

/** Each player who joined by socket, and when the player will be removed; null while a socket is open. */
export type StoredPresence = [player: string, leavesAt: number | null][];

export interface QueueState {
  url: string;
  /** This id and a post's `n` make the `webhook-id` header. */
  id: string;
  /** The `n` of the last post that was delivered or dropped. */
  done: number;
  dropped: number;
  failures: number;
  lastError: string | null;
  retryAt: number;
  /** When the first of the `failures` came. */
  failingSince?: number;
  /** The receiver answered 410, and is sent nothing until the world changes. */
  isGone?: boolean;
  /** For a handler: the calls that have been started for the oldest post, and all the calls that have ever failed. */
  attempts?: number;
  failed?: number;
}

export interface StoredQueue extends QueueState {
  pages?: PagesState;
  /** The posts that are newer than those in pages. */
  posts: Post[];
}

/** A queue has the pages from `first` up to, but not including, `next`. */
export interface PagesState {
  /** Chooses the queue's range of record ids. */
  slot: number;
  first: number;
  next: number;
  /** The `n` of the last post that was put in a page. */
  lastPost: number;
}

export interface Post {
  /** Counts up within one queue. */
  n: number;
  /** When the post was queued. */
  at: number;
  /** As JSON. */
  event: string;
  /** How many handlers in a row caused the event by their commands. */
  depth?: number;
}

export interface PeersState {
  departures: DeparturesState;
  lease: LeaseState;
  lent: LeaseEntry[];
  wentTo: string | null;
}

export interface DeparturesState {
  /** The `n` of the latest journey. */
  made: number;
  journeys: Journey[];
  /** The scene has had a `travel` node, in its world or in a tree that it was given since. */
  mayTravel?: boolean;
}

/** The progress of handing one departing agent to its destination. */
export interface Journey {
  /** The engine's id for the departure. */
  departure: string;
  /** Counts up, so that a destination can tell a late copy of a settled journey from a new journey. */
  n: number;
  destination: string;
  /** The destination's instance, known once `greet` is answered. The agent is never sent to any other instance. */
  instance: string | null;
  /** The agent's own object does not exist yet, so `greet` must carry a world to create it from. */
  bringsWorld: boolean;
  /** The senders that must know that this scene accepted the traveller, before it may be passed on. */
  unconfirmed?: Origin[];
  attempts: number;
  /** When to call the destination next. */
  callAt: number;
}

export interface LeaseState {
  home: string | null;
  /** The `n` of the latest term. */
  made: number;
  term: LeaseTerm | null;
}

/** One lease as its holder sees it, from the request to the release. */
export interface LeaseTerm {
  home: string;
  n: number;
  phase: "reserving" | "held" | "releasing";
  since: number;
  /** When the phase times out. */
  endsAt: number;
  /** When to call the home scene next, to renew or to release. */
  callAt: number;
}

/** A holder's latest claim, as its home sees it. An ended claim is kept for a while, to refuse late copies of it. */
export interface LeaseEntry extends Claim {
  isOver: boolean;
  expiresAt: number;
}
