import { Command, InvalidArgumentError } from "commander";
import type { SceneEvent } from "../../../schemas/events.ts";
import { TownsfolkError } from "../../client/error.ts";
import type { Live } from "../../client/live/live.ts";
import type { SceneClient } from "../../client/scene-client.ts";
import { LIMITS } from "../../core/limits.ts";
import { unknownName } from "../../core/suggest.ts";
import { EVENT_TYPES } from "../../standalone/event-types.ts";
import { repeatable, wholeNumberUpTo } from "../arguments.ts";
import { type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { print, printError, printJson } from "../terminal.ts";

interface Options extends ServerOptions {
  agent?: string[];
  type?: string[];
  last: number;
  follow: boolean;
}

const isOfType = (type: string, wanted: string) => type === wanted || type.startsWith(`${wanted}.`);

function eventType(text: string, earlier?: string[]): string[] {
  const wanted = text.replace(/\.\*$/, "");
  if (EVENT_TYPES.some((type) => isOfType(type, wanted))) return repeatable(wanted, earlier);
  const families = EVENT_TYPES.map((type) => type.split(".")[0] as string);
  throw new InvalidArgumentError(`There is ${unknownName("event type", wanted, [...families, ...EVENT_TYPES])}`);
}

export const tail = withServerOptions(
  new Command("tail")
    .description("print a scene's events as they happen")
    .option("--agent <id>", "only this agent's (repeatable)", repeatable)
    .option("--type <type>", "only these, such as interrupt or action.started (repeatable)", eventType)
    .option("-n, --last <count>", "start with this many past events", wholeNumberUpTo(LIMITS.eventsKept), 10)
    .option("--no-follow", "stop after the past events"),
).action(async (options: Options) => {
  const { agent, type, last, follow, json } = options;
  const isWanted = (event: SceneEvent) =>
    (agent?.includes(event.agent) ?? true) && (type?.some((wanted) => isOfType(event.type, wanted)) ?? true);
  const show = json ? printJson : (event: SceneEvent) => print(lineOf(event));

  const scene = sceneAt(options);
  // HTTP goes first: a request fails if the server is down, while a socket would keep retrying.
  const { events, next } = await scene.events();
  for (const id of agent ?? []) if (!events.some((event) => event.agent === id)) await warnIfAbsent(scene, id);
  const past = events.filter(isWanted);
  for (const event of past.slice(Math.max(0, past.length - last))) show(event);
  if (follow) await followFrom(scene, next, (event) => isWanted(event) && show(event));
});

/** An unknown agent is only a warning, since the agent may be spawned later. */
async function warnIfAbsent(scene: SceneClient, id: string): Promise<void> {
  try {
    await scene.agent(id).get();
  } catch (error) {
    if (!(error instanceof TownsfolkError && error.status === 404)) throw error;
    printError(`--agent: warning: ${error.message}`);
  }
}

/** Shows each event after that `seq` once, until the server closes the socket for good. */
async function followFrom(scene: SceneClient, after: number, show: (event: SceneEvent) => void): Promise<never> {
  const live = scene.live();
  const refusal = refusalOf(live);
  const early: SceneEvent[] = [];
  const stopHolding = live.on("event", (event) => early.push(event));
  try {
    await live.ready;
    // What happened while the socket was opening is in this page, and may be in the first frames too.
    const page = await scene.events({ after });
    for (const event of [...page.events, ...early.filter(({ seq }) => seq > page.next)]) show(event);
    stopHolding();
    let shownUpTo = page.next;
    // A scene that has crashed, or been recreated, may reuse `seq` numbers.
    live.on("snapshot", () => {
      shownUpTo = 0;
    });
    live.on("event", (event) => event.seq > shownUpTo && show(event));
    live.on("status", (status) => status !== "closed" && printError(status === "open" ? "connected" : status));
    throw await refusal;
  } finally {
    live.close();
  }
}

const refusalOf = (live: Live) =>
  new Promise((resolve) => live.on("error", (error) => live.status === "closed" && resolve(error)));

function lineOf({ seq: _, t, agent, type, ...details }: SceneEvent): string {
  const shown = Object.entries(details).flatMap(([key, value]) => {
    if (value === null || key === "path" || key === "speed") return [];
    return `${key}=${typeof value === "string" && /^[\w.-]+$/.test(value) ? value : JSON.stringify(value)}`;
  });
  return [t.toFixed(1).padStart(8), agent.padEnd(12), type.padEnd(21), ...shown].join(" ").trimEnd();
}
