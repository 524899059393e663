import type { Extensions } from "../../src/model/extensions.ts";
import type { ExtensionNames } from "../storage/format.ts";

// A scene wakes with its stored world, which may name extensions that a deploy has since removed or renamed.

function throwMissing(): never {
  throw new Error("it is no longer registered; register it again, or update the world");
}

const PLACEHOLDERS = {
  tasks: { update: throwMissing },
  functions: throwMissing,
  behaviours: { priority: throwMissing },
  changes: throwMissing,
};

type Kind = keyof ExtensionNames;

const KINDS = Object.keys(PLACEHOLDERS) as Kind[];

export const extensionNamesIn = (extensions: Extensions): ExtensionNames =>
  Object.fromEntries(KINDS.flatMap((kind) => (extensions[kind] ? [[kind, Object.keys(extensions[kind])]] : [])));

/**
 * Adds a placeholder that throws for each name in `before` that is no longer registered, so the world still compiles.
 */
export function withPlaceholders(extensions: Extensions, before: ExtensionNames = {}): Extensions {
  const filled = KINDS.filter((kind) => before[kind]).map((kind) => {
    const placeholders = Object.fromEntries(before[kind]?.map((name) => [name, PLACEHOLDERS[kind]]) ?? []);
    return [kind, { ...placeholders, ...extensions[kind] }];
  });
  return { ...extensions, ...Object.fromEntries(filled) };
}
