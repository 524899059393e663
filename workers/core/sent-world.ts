import { readDocument } from "../../src/document/read.ts";
import type { SentWorld } from "./protocol.ts";

/** Indenting a large map would multiply its size. */
const INDENTED_LENGTH = 256 * 1024;

/** From a document, or from YAML or JSON text, which is not read until `json` is: every wake compares only the source. */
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
