// Everything that the game asks of Townsfolk. The rest of this folder is ordinary Phaser.
import { type Live, type Point, TownsfolkClient } from "../../../src/client/index.ts";

declare const TOWNSFOLK_URL: string;

/** The page never has the key. It asks the game's server for a token, and again whenever that runs out. */
async function fetchToken(name: string): Promise<string> {
  const response = await fetch(`/token?${new URLSearchParams({ name })}`, { method: "POST" });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

export function enterVillage(name: string): Live {
  return new TownsfolkClient({ url: TOWNSFOLK_URL, token: () => fetchToken(name) }).scene("tavern").live();
}

/** The villagers who are awake within `radius` tiles, nearest first. */
export function villagersNear(live: Live, [x, y]: Point, radius: number): string[] {
  return [...live.agents.values()]
    .filter((agent) => agent.behaviour !== "sleep")
    .map((agent) => ({ id: agent.id, at: live.positionOf(agent) }))
    .map(({ id, at }) => ({ id, distance: Math.hypot(at.x - x, at.y - y) }))
    .filter(({ distance }) => distance <= radius)
    .sort((a, b) => a.distance - b.distance)
    .map(({ id }) => id);
}

/** The token says who is talking, and the `greeted` handler in world.yaml what the villager answers. */
export async function talkTo(live: Live, agent: string): Promise<void> {
  await live.send({ type: "pause", agent, body: { ttl: 5 } });
  await live.send({ type: "signal", agent, body: { name: "greeted" } });
}

/** Each villager decides for themselves whether to come and watch. Offers past the token's `maxInterrupts` are refused. */
export async function juggleFor(live: Live, agents: string[]): Promise<void> {
  await Promise.allSettled(agents.map((agent) => live.send({ type: "offer", agent, body: { kind: "WatchJuggler" } })));
}

export function onSpeech(live: Live, show: (agent: string, line: string, t: number) => void): void {
  live.on("event", (event) => {
    if (event.type === "said") show(event.agent, event.text, event.t);
  });
}

export function onServed(live: Live, hand: (customer: string, t: number) => void): void {
  live.on("event", (event) => {
    if (event.type === "service.served") hand(event.customer, event.t);
  });
}
