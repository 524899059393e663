/** An order or an event that its handler has not finished. */
export interface Waiting {
  id: string;
  retryAt: number;
}
