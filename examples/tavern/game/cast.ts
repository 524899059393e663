import type * as Phaser from "phaser";
import type { EntityView, Live, LiveAgent, Position, SceneEvent } from "../../../src/client/index.ts";
import { Figure } from "./figure.ts";
import { POSES, TRAVELLERS, VILLAGERS } from "./sheet.ts";

type Said = Extract<SceneEvent, { type: "said" }>;

/** How long a line shows, in scene seconds, so that none is left over from an hour that was skipped. */
const SPEECH = 4;
/** Villagers' names show within this many tiles of the player. */
const NAMES = 6;

/** About how many tiles a name and a bubble cover, across and down. */
const ROOM = { name: [1.8, 0.6], bubble: [5, 2] } as const;

/** Gives a function that claims room at a place, unless an earlier claim is in the way. */
function roomFor([across, down]: readonly [number, number]): (at: Position) => boolean {
  const taken: Position[] = [];
  return (at) =>
    taken.every(({ x, y }) => Math.abs(x - at.x) > across || Math.abs(y - at.y) > down) && taken.push(at) > 0;
}

const poseNamed = (name: unknown) => POSES.find((pose) => pose === name) ?? "idle";

/** Keeps a figure for every villager and player on one map, and draws each where Townsfolk has it. */
export class Cast {
  private readonly figures = new Map<string, Figure>();
  private readonly lines = new Map<string, Said>();

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly live: Live,
    private readonly map: string,
  ) {}

  /** The page's own player is drawn at `own`, with no wait for the server. */
  draw(own: Position): void {
    const { live } = this;
    const villagers = [...live.agents.values()].filter(({ map }) => map === this.map);
    const players = [...live.entities.values()].filter(({ player, map }) => player && map === this.map);
    this.drawVillagers(villagers, own);
    for (const player of players) this.drawPlayer(player, player.id === live.player ? own : live.positionOf(player));

    const present = new Set([...villagers, ...players].map(({ id }) => id));
    for (const [id, figure] of this.figures) {
      if (present.has(id)) continue;
      figure.destroy();
      this.figures.delete(id);
    }
  }

  hear(said: Said): void {
    this.lines.set(said.agent, said);
  }

  /** Where labels would cover one another, what is said to the player comes first, and then whoever is nearer. */
  private drawVillagers(villagers: LiveAgent[], own: Position): void {
    const { live } = this;
    const placed = villagers.map((agent) => {
      const at = live.positionOf(agent);
      const latest = this.lines.get(agent.id);
      const said = latest && live.t < latest.t + SPEECH ? latest : undefined;
      return { agent, at, said, distance: said?.to === live.player ? 0 : Math.hypot(at.x - own.x, at.y - own.y) };
    });
    const [nameFits, bubbleFits] = [roomFor(ROOM.name), roomFor(ROOM.bubble)];
    nameFits(own);
    for (const { agent, at, said, distance } of placed.sort((a, b) => a.distance - b.distance)) {
      const { id, action, blackboard } = agent;
      const look = VILLAGERS.find((each) => each === id) ?? "hob";
      const figure = this.figureOf(id, () => new Figure(this.scene, String(blackboard.name), look, "villager"));
      // A walk names the animation that follows it, and a talk names none.
      const standing = action?.posture === "walking" ? "idle" : poseNamed(action?.play ?? action?.name);
      const speech = said && bubbleFits(at) ? said.text : "";
      figure.draw(at, at.moving ? "walk" : standing, speech, (distance < NAMES || speech !== "") && nameFits(at));
    }
  }

  private drawPlayer({ id, blackboard: { pastime, until } }: EntityView, position: Position): void {
    const pose = position.moving ? "walk" : poseNamed(this.live.t < Number(until) && pastime);
    const look = TRAVELLERS[id.charCodeAt(0) % TRAVELLERS.length] ?? "red";
    const figure = this.figureOf(id, () => new Figure(this.scene, id, look, "traveller"));
    figure.draw(pose === "juggle" ? { ...position, facing: 90 } : position, pose, "", true);
  }

  private figureOf(id: string, make: () => Figure): Figure {
    const figure = this.figures.get(id) ?? make();
    this.figures.set(id, figure);
    return figure;
  }
}
