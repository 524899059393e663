import { type Problems, pathTo } from "../../core/problems.ts";
import { isTypoFor, nearestName, quote } from "../../core/suggest.ts";
import type { World } from "../../model/world.ts";
import type { SendsSignal } from "../../tree/nodes/messages.ts";
import { allTrees, type Plugs } from "./trees.ts";

/** The names of signals, each with a path at which it is written. */
type Paths = ReadonlyMap<string, string>;

/** Signals need no declaring, so one that nothing handles, or nothing sends, is warned of only if it looks like a typo. */
export function misspeltSignals(world: World, problems: Problems, plugs: Plugs, received: Paths): void {
  const handlers = [
    ...[...world.archetypes.values()].flatMap(({ listeners }) => [...listeners]),
    ...[...world.behaviours.values()].flatMap(({ hooks }) => [...hooks.on]),
  ].flatMap(([name, nodes]) => [nodes].flat().map(({ path }) => [name, path] as const));
  const handled: Paths = new Map([...received, ...handlers]);
  const senders = allTrees(world, plugs).flatMap((nodes) => nodes.filter(({ kind }) => kind === "signal"));
  const sent = new Map(senders.map(({ logic, path }) => [(logic as SendsSignal).signal.constant, path]));

  for (const [name, path] of sent) {
    const meant = typeof name === "string" && !handled.has(name) && nearestName(name, handled.keys());
    if (!meant) continue;
    const message = `nothing handles the signal ${quote(name)}; did you mean ${quote(meant)}?`;
    problems.warn("NeverMatches", pathTo(path, "signal"), message);
  }
  const builtIns = world.features.all.flatMap(({ signals }) => signals ?? []);
  for (const [name, path] of handled) {
    if (sent.has(name) || builtIns.includes(name)) continue;
    const meant = builtIns.find((builtIn) => isTypoFor(name, builtIn));
    if (!meant) continue;
    const message = `nothing in the world sends the signal ${quote(name)}; did you mean the built-in ${quote(meant)}? If your game sends it, give it a name that is less alike`;
    problems.warn("NeverMatches", path, message);
  }
}
