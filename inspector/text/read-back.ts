import type { Json } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { readDocument } from "../../src/document/read.ts";
import { type Keys, valueAt } from "./data.ts";

let latest: { text: string; data: Json } | undefined;

/** Throws a `Refusal`. The latest result is cached, since an edit reads back its text and the draft then reads it again. */
export function readText(text: string): Json {
  if (latest?.text !== text) latest = { text, data: readDocument(text) as Json };
  return latest.data;
}

/** Undefined for unreadable text. */
export function tryRead(text: string): Json | undefined {
  try {
    return readText(text);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Whether the text is readable, and agrees with `data` at `keys`. */
export function readsAs(text: string | undefined, data: Json, keys: Keys = []): text is string {
  const read = text === undefined ? undefined : tryRead(text);
  return read !== undefined && JSON.stringify(valueAt(read, keys)) === JSON.stringify(valueAt(data, keys));
}
