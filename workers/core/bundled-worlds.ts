import { ownerOf } from "../../schemas/own.ts";
import { pathTo } from "../../src/core/problems.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { own } from "../../src/core/value.ts";
import type { Extensions } from "../../src/model/extensions.ts";
import type { Files } from "../../src/space/given-files.ts";
import type { SentWorld } from "./protocol.ts";
import { checkSceneId } from "./scene-id.ts";
import { sentWithFiles } from "./sent-world.ts";

/** A document, or YAML or JSON text. */
type World = string | object;

export interface BundledWorlds {
  /** Worlds by scene id. Each scene is created on its first use, and takes each deploy's world when it next wakes. */
  worlds?: Record<string, World>;
  /** The same for every id that fits a pattern, such as "farm-*". A function may turn an id down with undefined. */
  templates?: Record<string, World | ((id: string) => World | undefined)>;
  /** The files that those worlds name, by path. */
  files?: Files;
}

/** Gives a function that finds a scene's world: in `worlds`, or else by the longest pattern that fits. */
export function bundledWorldFinder(
  { worlds = {}, templates = {}, files }: BundledWorlds,
  extensions: Extensions = {},
): (id: string) => SentWorld | undefined {
  for (const id of Object.keys(worlds)) checkSceneId(id, "worlds");
  const patterns = Object.keys(templates).sort((a, b) => b.length - a.length);
  for (const pattern of patterns) {
    if (pattern.split("*").length === 2) continue;
    throw Refusal.invalid([{ path: pathTo("templates", pattern), message: 'a pattern has one *, as in "farm-*"' }]);
  }
  return (id) => {
    const pattern = patterns.find((each) => fits(id, each));
    const found = own(worlds, id) ?? (pattern && templates[pattern]);
    const world = typeof found === "function" ? found(id) : found;
    if (world instanceof Promise) throw new TypeError(`the template "${pattern}" must return a world, not a promise`);
    return world === undefined || world === null ? undefined : sentWithFiles(world, files, extensions);
  };
}

/** The * stands for one character or more. The objects of own agents are not scenes, and fit no pattern. */
function fits(id: string, pattern: string): boolean {
  const [prefix, suffix] = pattern.split("*") as [string, string];
  return id.length >= pattern.length && id.startsWith(prefix) && id.endsWith(suffix) && ownerOf(id) === undefined;
}
