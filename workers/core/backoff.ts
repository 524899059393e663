const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 3_600_000;

/** How long a handler or a webhook waits before it is tried again. */
export const backoffMs = (doublings: number): number => Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** doublings);
