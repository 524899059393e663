import { isObject } from "./value.ts";

/** FNV-1a. Checkpoints hold its results, so it must never change. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

const sortKeys = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** A short hash of a definition, whatever the order of its keys. */
export function fingerprint(definition: unknown): string {
  const text = JSON.stringify(definition, sortKeys);
  return (hashText(text) >>> 0).toString(36) + (hashText(text, text.length) >>> 8).toString(36);
}
