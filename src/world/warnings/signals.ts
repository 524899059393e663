import { type Problems, pathTo } from "../../core/problems.ts";
import { nearestName, quote } from "../../core/suggest.ts";
import type { World } from "../../model/world.ts";
import type { SendsSignal } from "../../tree/nodes/messages.ts";
import { allTrees, type Plugs } from "./trees.ts";

/** Signals need no declaring, so one that nothing handles is warned of only if it looks like a typo. */
export function misspeltSignals(world: World, problems: Problems, plugs: Plugs, received: ReadonlySet<string>): void {
  const handled = new Set([
    ...received,
    ...[...world.archetypes.values()].flatMap(({ listeners }) => [...listeners.keys()]),
    ...[...world.behaviours.values()].flatMap(({ hooks }) => [...hooks.on.keys()]),
  ]);
  const senders = allTrees(world, plugs).flatMap((nodes) => nodes.filter(({ kind }) => kind === "signal"));
  const paths = new Map(senders.map(({ logic, path }) => [(logic as SendsSignal).signal.constant, path]));
  for (const [name, path] of paths) {
    const meant = typeof name === "string" && !handled.has(name) && nearestName(name, handled);
    if (!meant) continue;
    const message = `nothing handles the signal ${quote(name)}; did you mean ${quote(meant)}?`;
    problems.warn("NeverMatches", pathTo(path, "signal"), message);
  }
}
