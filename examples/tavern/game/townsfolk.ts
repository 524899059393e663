// Everything that the page asks of Townsfolk and of the game's server. The rest of this folder only draws and steers.
import {
  type EntityView,
  type Live,
  type LiveAgent,
  type Point,
  TownsfolkClient,
  TownsfolkError,
} from "../../../src/client/index.ts";
import { ARMS_LENGTH, CannotDo, SCENE } from "./rules.ts";

declare const TOWNSFOLK_PORT: string;

/** Calls one of the routes in actions.ts. */
export async function askServer(action: string, name: string): Promise<string> {
  const response = await fetch(`/${action}?${new URLSearchParams({ name })}`, { method: "POST" });
  const text = await response.text();
  if (!response.ok) throw response.status === 409 ? new CannotDo(text) : new Error(text);
  return text;
}

/** The page never has the key. It asks the game's server for a token, and again whenever that runs out. */
export function connect(name: string): Live {
  const url = `${location.protocol}//${location.hostname}:${TOWNSFOLK_PORT}`;
  return new TownsfolkClient({ url, token: () => askServer("token", name) }).scene(SCENE).live();
}

export const playerOf = (live: Live): EntityView | undefined => live.entities.get(live.player ?? "");

/** Two pages would pull one player about, so the later one takes over, and the earlier closes and calls `onReplaced`. */
export function keepToOnePage(live: Live, name: string, onReplaced: () => void): void {
  let enteredAt: number | undefined;
  async function check({ type }: { type: string }): Promise<void> {
    const latest = playerOf(live)?.blackboard.enteredAt;
    if (enteredAt && Number(latest) > enteredAt) {
      live.close();
      onReplaced();
    } else if (type === "snapshot" && !(enteredAt && latest)) {
      enteredAt = undefined;
      enteredAt = Number(await askServer("enter", name));
    }
  }
  for (const change of ["snapshot", "frame"] as const) live.on(change, (message) => check(message).catch(console.warn));
}

/** The nearest of these bodies on the player's map, if it is within arm's length. */
export function nearest<Body extends LiveAgent | EntityView>(live: Live, [x, y]: Point, bodies: Body[]) {
  const map = playerOf(live)?.map;
  return bodies
    .filter((body) => body.map === map)
    .map((body) => ({ body, at: live.positionOf(body) }))
    .map(({ body, at }) => ({ body, distance: Math.hypot(at.x - x, at.y - y) }))
    .filter(({ distance }) => distance <= ARMS_LENGTH)
    .sort((a, b) => a.distance - b.distance)[0];
}

/** The villager decides whether to stop, and world/talk.yaml what is said. */
export async function talkTo(live: Live, { id, blackboard, asleep }: LiveAgent): Promise<void> {
  const { accepted } = await live.send({ type: "offer", agent: id, body: { kind: "Talk" } });
  if (!accepted) throw new CannotDo(`${blackboard.name} is ${asleep ? "fast asleep" : "busy"}.`);
}

export async function goThrough(live: Live, door: string): Promise<void> {
  try {
    await live.pass();
  } catch (error) {
    const sign = live.entities.get(door)?.blackboard.sign;
    throw sign && error instanceof TownsfolkError && error.status === 409 ? new CannotDo(`${sign}.`) : error;
  }
}
