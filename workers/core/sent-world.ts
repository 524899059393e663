import { readDocument } from "../../src/document/read.ts";
import type { SentWorld } from "./protocol.ts";

/** Indenting a large map would multiply its size. */
const INDENTED_LENGTH = 256 * 1024;

/**
 * Takes a document, or YAML or JSON text. Text is parsed only when `json` is read, since a wake compares only `source`.
 */
export function sentWorld(world: unknown): SentWorld {
  if (typeof world !== "string") {
    const json = JSON.stringify(world);
    return { json, source: json.length > INDENTED_LENGTH ? json : JSON.stringify(world, null, 2) };
  }
  return {
    source: world,
    get json() {
      return JSON.stringify(readDocument(world));
    },
  };
}
