const KIB = 1024;
export const MIB = 1024 * KIB;

/** A deployed Worker's clock stands still while it computes, so CPU time is reckoned from engine steps. */
export const STEPS_PER_MS = 5_000;

/** Every bound in the host. docs/limits.md explains each one. */
export const HOST_LIMITS = {
  bodyBytes: MIB,
  worldBytes: 10 * MIB,
  /** Characters in a save: more than any export has, which leaves room for a tool that writes JSON more loosely. */
  saveLength: 40_000_000,
  /** An export at three bytes a character. */
  saveBytes: 96 * MIB,
  idempotencyKeyLength: 255,
  /** Requests waiting for one scene. */
  queue: 4_096,
  /** Requests answered by one commit. */
  batch: 512,
  /** The engine steps that an unwatched scene lets build up before it wakes, and the most that it looks ahead. */
  wakeSteps: 10_000_000,
  /** Engine steps in one slice of catching up. */
  sliceSteps: 25_000_000,
  /** Slices in a row that leave a scene behind, before its clock slips. */
  slicesBehind: 16,
  /** Engine steps in one `advance`. */
  advanceSteps: 50_000_000,
  /** Unweighted steps that an `advance` may always take, which cover every request that 0.1.0 accepted. */
  advanceRawSteps: 12_000_000,
  /** Wakes in a row that never finish, before a scene is set aside. */
  attempts: 3,
  /** Ids in one page of a list. */
  page: 1_000,

  /** The stored size of a scene's history, and the keyframes in it. Past either, the oldest are dropped. */
  historyBytes: 512 * MIB,
  keyframes: 4_096,
  /** Characters in a scene's state. A larger scene keeps no history, since a read holds a second copy in memory. */
  historyState: 5_000_000,
  /** Characters of absent players' relations that history copies between two keyframes, or that a rollback restores. */
  historyRelations: 16_000_000,
  /** Reads of one scene's past that are waiting. */
  pastReads: 64,
  /** The engine steps after which a page of the past ends, though it is not full. */
  pageSteps: 1_000_000,
  recordingLength: 16_000_000,

  /** How long one object waits for another. */
  callMs: 10_000,
  /** Calls in one chain from object to object. The next call waits for an alarm. */
  callDepth: 6,
  /** Journeys under way from one scene to one destination. Any more wait their turn. */
  journeys: 64,
  /** Leases that one scene grants at once, whatever its interrupt cap. */
  leases: 1_000,

  sockets: 1_000,
  /** How long a ticket may wait to open its socket. An idle object forgets its tickets after this long anyway. */
  ticketMs: 10_000,
  /** Bytes sent to a socket and not yet confirmed as read, not counting its snapshot. */
  unreadBytes: 2 * MIB,
  /** Events in one frame. With more, a snapshot is sent instead. */
  frameEvents: 20_000,

  /** The total size of the posts waiting in one scene's storage. */
  backlogBytes: 256 * MIB,
  /** Posts in flight at once, which is Cloudflare's limit on connections. */
  webhookConnections: 6,
  webhookAnswerBytes: 128 * KIB,
  webhookTimeoutMs: 30_000,
  /** How long a failing post is retried. */
  webhookAgeMs: 86_400_000,

  /** How long one call of a handler may take. */
  handlerMs: 30_000,
  ordersAtOnce: 64,
  orderAttempts: 5,
  eventAttempts: 8,
  /** Handlers in a row, each called for an event that the last one's command caused. */
  handlerDepth: 8,
  /** Unless the Worker sets another number. */
  handlerCallsPerDay: 10_000,
} as const;

/** The bounds on a token. Rates and sockets are counted for each player, however many tokens the player holds. */
export const TOKEN_LIMITS = {
  /** A grant is kept in its socket's attachment, which holds 2 KB. */
  grantBytes: 1_024,
  bodyBytes: 16 * KIB,
  messages: { perSecond: 30, burst: 60 },
  commands: { perSecond: 5, burst: 20 },
  /** Changes of a socket's area, each of which may send as much as a snapshot. */
  watches: { perSecond: 5, burst: 20 },
  /** The rate of refused messages past which a socket is closed. */
  flood: { perSecond: 30, burst: 300 },
  sockets: 8,
  pauseSeconds: 120,
} as const;
