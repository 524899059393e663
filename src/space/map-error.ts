/** Why a map cannot be used. `loadMap` turns it into a problem; it goes no further. */
export class MapError extends Error {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message.slice(0, 200) : "no reason given";
