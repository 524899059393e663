const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 3_600_000;

/** An order or an event that its handler has not finished. */
export interface Waiting {
  id: string;
  retryAt: number;
}

export const backoffMs = (doublings: number) => Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** doublings);
