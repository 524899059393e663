// The module itself is written by scripts/build-inspector.ts, and is not in git.

/** A hash of the files. */
export const version: string;
/** The text of each of the page's files, by name. */
export const files: Record<string, string>;
