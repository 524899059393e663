import { readDocument } from "../../src/document/read.ts";
import type { Extensions } from "../../src/model/extensions.ts";
import { type Files, withGivenFiles } from "../../src/space/given-files.ts";
import { loadWorld } from "../../src/world/load.ts";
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

/** A bundled world, with the files that it names put in. Reading `json` checks it while errors can still name a file. */
export function sentWithFiles(world: unknown, files: Files | undefined, extensions: Extensions): SentWorld {
  const sent = withGivenFiles(world, files, sentWorld);
  return {
    source: sent.source,
    get json() {
      if (files) withGivenFiles(world, files, (whole) => loadWorld(whole, extensions));
      return sent.json;
    },
  };
}
