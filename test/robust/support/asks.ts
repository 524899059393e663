import { readDocument } from "../../../src/document/read.ts";

export const reading = (of, more = {}) => ({ type: "read", read: { of, ...more } });
export const commanding = (command) => ({ type: "command", command });

export function sentWorld(world) {
  const source = typeof world === "string" ? world : JSON.stringify(world);
  return { json: typeof world === "string" ? JSON.stringify(readDocument(world)) : source, source };
}

export const putting = (world) => ({ type: "putWorld", world: sentWorld(world), force: true });

/** As a client would get it. */
export const plain = (value) => JSON.parse(JSON.stringify(value));
