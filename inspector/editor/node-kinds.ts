import type { Json, JsonObject } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";

export type Family = "composite" | "decorator" | "action" | "instant";

interface Kind {
  family: Family;
  /** What a new one starts as. */
  blank: JsonObject;
  /** The other keys that its form shows. */
  companions: string[];
}

const kind = (family: Family, blank: JsonObject, ...companions: string[]) =>
  [Object.keys(blank)[0], { family, blank, companions }] as [string, Kind];

/** By the key that makes a node that kind. A node with several is the first of them here. */
export const NODE_KINDS = new Map([
  kind("composite", { sequence: [] }, "abort", "resume"),
  kind("composite", { fallback: [] }, "abort"),
  kind("composite", { select: [] }),
  kind("composite", { all: [] }),
  kind("composite", { any: [] }),
  kind("composite", { race: [] }),
  kind("composite", { scored: [] }),
  kind("composite", { random: [] }),

  kind("decorator", { forever: [] }),
  kind("decorator", { repeat: 2, do: [] }),
  kind("decorator", { retry: 2, do: [] }),
  kind("decorator", { invert: [] }),
  kind("decorator", { succeed: [] }),
  kind("decorator", { each: [], as: "item", do: [] }),
  kind("decorator", { use: "" }, "with"),
  kind("decorator", { socket: "extra" }),
  kind("decorator", { useSlot: "" }),
  kind("decorator", { achieve: "" }),

  kind("action", { chase: "" }, "within", "speed", "play"),
  kind("action", { flee: "" }, "until", "speed", "play"),
  kind("action", { sit: "" }, "for", "play"),
  kind("action", { pickUp: "" }, "for", "play"),
  kind("action", { dropOff: "" }, "at", "for", "play"),
  kind("action", { route: [] }, "speed", "play"),
  kind("action", { wait: 1 }, "play"),
  kind("action", { waitForService: "" }, "play"),
  kind("action", { idle: 1 }, "play"),
  kind("action", { join: "" }, "for", "play"),
  kind("action", { order: "say" }, "with", "timeout"),
  kind("action", { task: "" }, "with"),
  kind("action", { travel: "" }, "at"),
  kind("action", { goTo: [0, 0] }, "within", "look", "play", "for"),
  kind("action", { play: "wave", for: 1 }, "goTo", "look"),
  kind("action", { look: [0, 0] }, "goTo", "play", "for"),

  kind("instant", { check: true }),
  kind("instant", { chance: 0.5 }),
  kind("instant", { set: {} }, "of"),
  kind("instant", { add: {} }, "of"),
  kind("instant", { remove: {} }, "of"),
  kind("instant", { reset: "all" }, "except"),
  kind("instant", { spawn: {} }),
  kind("instant", { despawn: "" }),
  kind("instant", { offer: "" }, "to", "data"),
  kind("instant", { emit: "happened" }, "data"),
  kind("instant", { signal: "alarm" }, "to", "data"),
  kind("instant", { noise: 1 }, "at"),
  kind("instant", { plug: {} }),
  kind("instant", { unplug: "extra" }),
  kind("instant", { elect: true }),
  kind("instant", { invoke: true }),
]);

export function kindOf(node: Json | undefined): string | undefined {
  if (Array.isArray(node)) return "sequence";
  return isObject(node) ? [...NODE_KINDS.keys()].find((key) => Object.hasOwn(node, key)) : undefined;
}

export const familyOf = (name: string | undefined): Family => NODE_KINDS.get(name ?? "")?.family ?? "action";
