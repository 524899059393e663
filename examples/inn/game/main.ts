// Everything that the game asks of Townsfolk. The rest of this folder is ordinary Three.js.
import { fromYUp, type LiveAgent, type Position, TownsfolkClient, toYUp } from "../../../src/client/index.ts";
import { Figure } from "./figure.ts";
import { Stage } from "./stage.ts";

declare const TOWNSFOLK_URL: string;
declare const PLAYER: string;

/** Metres a second. */
const SPEED = 2.6;
const COATS: Record<string, string> = { keeper: "#c9772b", guard: "#4d5b73", guest: "#5f8f5a", player: "#b8343f" };

async function post(path: string): Promise<string> {
  const response = await fetch(path, { method: "POST" });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

const inn = new TownsfolkClient({ url: TOWNSFOLK_URL, token: () => post("/token") }).scene("inn");
const live = inn.live();
const status = document.getElementById("status") as HTMLElement;
live.on("status", (now) => status.replaceChildren(now === "open" ? "" : `${now}…`));
const [stage] = await Promise.all([Stage.load("/inn.glb"), live.ready]);

const figures = new Map<string, Figure>();
function figureOf(id: string, kind = "player"): Figure {
  const figure = figures.get(id) ?? new Figure(stage, id, COATS[kind] ?? "grey");
  figures.set(id, figure);
  return figure;
}

// The player walks the same mesh as everyone else, by asking the scene for a path.
const player = figureOf(PLAYER);
player.position.copy(toYUp(live.entities.get(PLAYER)?.at ?? [8.4, 10]));
live.on("correction", (at) => player.walk([]).position.copy(toYUp(at)));
stage.onClick(async (place) => {
  const { points } = await inn.path(fromYUp(player.position), fromYUp(place));
  if (points) player.walk(points.map(toYUp));
});

document.getElementById("shout")?.addEventListener("click", () => {
  player.say("HELLO, THE HOUSE!");
  post("/shout");
});
live.on("event", (event) => event.type === "said" && figures.get(event.agent)?.say(event.text));

function draw(agent: LiveAgent, position: Position): void {
  const figure = figureOf(agent.id, agent.archetype);
  const pose = position.moving ? "walk" : (agent.action?.play ?? "stand");
  // A walk to furniture ends beside it, so getting into bed is the game's to draw.
  const bed = pose === "sleep" && live.entities.get(String(agent.blackboard.bedroom));
  const place = toYUp(bed ? bed.at : position);
  figure.position.copy(place);
  figure.show(pose, place.rotationY);
}

stage.animate((seconds) => {
  for (const agent of live.agents.values()) draw(agent, live.positionOf(agent));
  if (player.stride(SPEED * seconds)) live.move(fromYUp(player.position));
});
