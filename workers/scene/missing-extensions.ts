import type { Extensions } from "../../src/model/extensions.ts";
import type { ExtensionNames } from "../storage/format.ts";

// A scene wakes in the world that it has stored, and a deploy may have renamed the code that this names.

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

/** Fills each name that was once registered, and is no more, with code that fails. */
export function withPlaceholders(extensions: Extensions, before: ExtensionNames = {}): Extensions {
  const filled = KINDS.filter((kind) => before[kind]).map((kind) => {
    const placeholders = Object.fromEntries(before[kind]?.map((name) => [name, PLACEHOLDERS[kind]]) ?? []);
    return [kind, { ...placeholders, ...extensions[kind] }];
  });
  return { ...extensions, ...Object.fromEntries(filled) };
}
