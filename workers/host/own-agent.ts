import type { Command } from "../../schemas/commands.ts";
import { ownerOf } from "../../schemas/own.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { quote } from "../../src/core/suggest.ts";
import { RollbackNeeded } from "../core/failure.ts";
import type { PutOwnAgent, Success } from "../core/protocol.ts";
import { json } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Runtime } from "./runtime.ts";

// The rules that apply only to the object of an own agent, and not to other scenes.

/** Runs `work`, and puts `field` in front of the path of each validation error. */
export function inField<T>(field: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind !== "invalid") throw error;
    const nest = (path: string) => (path === "" || path.startsWith("[") ? field + path : `${field}.${path}`);
    throw Refusal.invalid(error.errors.map((problem) => ({ ...problem, path: nest(problem.path) })));
  }
}

/** An agent that already exists keeps its state, as in a live update, unless `force` replaces the agent. */
export function putOwnAgent(
  { hosted, peers }: Runtime,
  { world, agent: body, home, force = false }: PutOwnAgent,
): Success {
  const { scene } = hosted;
  const agent = ownerOf(hosted.header.id) as string;
  const archetype = scene.has(agent) === "agent" ? scene.agent(agent).archetype : undefined;
  if (!force && peers.wentTo !== null) {
    throw new Refusal(
      "conflict",
      `${awayMessage(agent, peers.wentTo)}; have it travel back, or add ?force=true to make another`,
    );
  }
  if (!force && archetype !== undefined && archetype !== body.archetype) {
    throw new Refusal("conflict", `${quote(agent)} is a ${quote(archetype)}; add ?force=true to replace it`);
  }
  const isNewWorld = world.source !== hosted.world("source");
  if (isNewWorld) inField("world", () => hosted.updateWorld(world, { force }));
  const created = scene.has(agent) !== "agent";
  const isFirst = scene.seq === 0 && scene.tick === 0;
  try {
    if (created || force) inField("agent", () => hosted.apply({ type: "putAgent", agent, body }));
  } catch (error) {
    throw isNewWorld && error instanceof Refusal ? new RollbackNeeded(error) : error;
  }
  peers.wentTo = null;
  peers.lease.setHome(home);
  if (isFirst) {
    hosted.runFirstTick();
  }
  return { ...json(scene.agent(agent)), created };
}

const awayMessage = (agent: string, scene: string) => `${quote(agent)} has travelled to the scene ${quote(scene)}`;

/** If the own agent has travelled, refuses with the name of its destination, which the engine does not know. */
export function checkPresent({ hosted, peers }: Runtime, agent: string | undefined): void {
  if (peers.wentTo === null || agent === undefined || agent !== ownerOf(hosted.header.id)) return;
  throw new Refusal("notFound", awayMessage(agent, peers.wentTo));
}

export function checkOwnCommand(hosted: HostedScene, command: Command): void {
  const owner = ownerOf(hosted.header.id);
  if (owner === undefined) return;
  // HTTP has no routes for these commands on an own agent, but a socket could still send them.
  if (command.type === "putAgent" || command.type === "removeAgent") {
    throw new Refusal(
      "conflict",
      `an agent of its own takes no ${command.type}; PUT or DELETE it at /v1/agents/{agent}`,
    );
  }
}

/** `agents` is the save's, and has not been validated. */
export function checkOwnSave(hosted: HostedScene, agents: unknown): void {
  const owner = ownerOf(hosted.header.id);
  if (owner === undefined || !(Symbol.iterator in Object(agents))) return;
  const ids = Array.from(agents as Iterable<{ id?: unknown } | null>, (agent) => agent?.id);
  if (ids.length === 0 || ids.includes(owner)) return;
  throw new Refusal("conflict", `the save is of other agents, and would lose ${quote(owner)}; load one of its own`);
}
