import type { AnyCommand, Command } from "../../schemas/commands.ts";
import type { GroupResult } from "../../schemas/http.ts";
import type { OfferResult, OrderView } from "../../schemas/views.ts";
import { hashText } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Scene } from "../../src/scene/scene.ts";

/** Enough events to notice a replay that went differently, and few enough to hash in every commit. */
const EVENTS_HASHED = 32;

/** What the game was told about a command's result. A replay must keep this true. */
interface Acknowledged {
  /** For an offer, the agents who accepted. */
  accepted?: string[];
  /** For a report, the agent whose order it was. */
  agent?: string;
}

export interface JournaledCommand extends Acknowledged {
  tick: number;
  /** As JSON, serialised before the engine could alter the command. */
  command: string;
}

/** The commands of one journal entry, and where they left the scene. */
export interface Progress {
  commands: JournaledCommand[];
  tick: number;
  seq: number;
  ordersMade: number;
  /** A hash of the time, agent and type of the latest events. */
  print: number;
}

function eventHashOf(scene: Scene): number {
  const { events } = scene.events({ after: scene.seq - EVENTS_HASHED });
  return hashText(events.map(({ t, agent, type }) => `${t} ${agent} ${type}`).join());
}

export function progressOf(scene: Scene, commands: JournaledCommand[]): Progress {
  return { commands, tick: scene.tick, seq: scene.seq, ordersMade: scene.ordersMade, print: eventHashOf(scene) };
}

export function acknowledgedOf(command: AnyCommand, result: unknown): Acknowledged {
  switch (command.type) {
    case "offer":
    case "leasedOffer":
      return { accepted: (result as OfferResult).accepted ? [command.agent] : [] };
    case "offerToGroup":
      return { accepted: (result as GroupResult).results.filter(({ accepted }) => accepted).map(({ agent }) => agent) };
    case "report":
      return { agent: (result as OrderView).agent };
    default:
      return {};
  }
}

/**
 * Brings a restored scene up to its last commit, and lists what went differently. The list is empty unless a deploy
 * changed the engine or the user's code. Without `runTicks` only the commands are applied.
 */
export function replay(scene: Scene, journal: Progress[], runTicks: boolean): string[] {
  const differences: string[] = [];
  const older = new Set(scene.orders().map(({ id }) => id));
  const reach = (tick: number) => runTicks && tick > scene.tick && scene.advanceTo(tick);
  let hasDiverged = false;
  for (const { commands, tick, seq, print } of journal) {
    for (const journaled of commands) {
      reach(journaled.tick);
      differences.push(...applyAgain(scene, journaled));
    }
    reach(tick);
    if (hasDiverged || (seq === scene.seq && print === eventHashOf(scene))) continue;
    hasDiverged = true;
    differences.push(`its events are not what they were by ${scene.t} s`);
  }
  const last = journal.at(-1);
  if (last && differences.length > 0) differences.push(...retireOrders(scene, older, last.ordersMade));
  return differences;
}

/** Fails the orders made by a replay that diverged: the game may know their ids as other orders, or not at all. */
function retireOrders(scene: Scene, older: Set<string>, made: number): string[] {
  scene.apply({ type: "skipOrders", made });
  return scene
    .orders()
    .filter(({ id }) => !older.has(id))
    .map(({ id }) => {
      scene.apply({ type: "report", order: id, body: { outcome: "failure" } });
      return `the order ${JSON.stringify(id)} may not be the one that was issued, so it fails`;
    });
}

function applyAgain(scene: Scene, { command: json, agent, accepted: before = [] }: JournaledCommand): string[] {
  const command: AnyCommand = JSON.parse(json);
  try {
    if (command.type === "report" && agent !== undefined) return reportAgain(scene, command, agent);
    const now = new Set(acknowledgedOf(command, scene.apply(command, false)).accepted);
    const lost = before.filter((agent) => !now.delete(agent));
    // These agents accept now, but the game was told that they had declined.
    for (const agent of now) scene.apply({ type: "cancelInterrupt", agent });
    return [
      ...lost.map((agent) => `${JSON.stringify(agent)} now declines an offer that it had accepted`),
      ...[...now].map((agent) => `${JSON.stringify(agent)} now accepts an offer that it had declined; it is cancelled`),
    ];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`a stored ${command.type} is now refused: ${JSON.stringify(error.message)}`];
  }
}

/** A report's blackboard values are kept, even if its order has gone or now belongs to another agent. */
function reportAgain(scene: Scene, command: Command<"report">, agent: string): string[] {
  const isSame = scene.orders().some((order) => order.id === command.order && order.agent === agent);
  scene.apply(isSame ? command : { type: "patchAgent", agent, body: { blackboard: command.body.blackboard ?? {} } });
  return isSame ? [] : [`${JSON.stringify(agent)} no longer has the order that was reported on`];
}
