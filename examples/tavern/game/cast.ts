import type * as Phaser from "phaser";
import type { EntityView, Live, LiveAgent, Position } from "../../../src/client/index.ts";
import { Figure } from "./figure.ts";
import { POSES, TRAVELLERS, VILLAGERS } from "./sheet.ts";

/** How long a line shows, in scene seconds, so that none is left over from an hour that was skipped. */
const SPEECH = 4;
/** Villagers' names show within this many tiles of the player. */
const NAMES = 6;

const poseNamed = (name: unknown) => POSES.find((pose) => pose === name) ?? "idle";

/** Keeps a figure for every villager and player on one map, and draws each where Townsfolk has it. */
export class Cast {
  private readonly figures = new Map<string, Figure>();
  private readonly lines = new Map<string, { text: string; until: number }>();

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
    for (const villager of villagers) this.drawVillager(villager, own);
    for (const player of players) this.drawPlayer(player, player.id === live.player ? own : live.positionOf(player));

    const present = new Set([...villagers, ...players].map(({ id }) => id));
    for (const [id, figure] of this.figures) {
      if (present.has(id)) continue;
      figure.destroy();
      this.figures.delete(id);
    }
  }

  say(id: string, text: string, t: number): void {
    this.lines.set(id, { text, until: t + SPEECH });
  }

  private drawVillager(agent: LiveAgent, own: Position): void {
    const { id, action, blackboard } = agent;
    const position = this.live.positionOf(agent);
    // A walk names the animation that follows it, and `talk` names none.
    const pose = position.moving
      ? "walk"
      : action?.posture === "walking"
        ? "idle"
        : poseNamed(action?.play ?? action?.name);
    const look = VILLAGERS.find((each) => each === id) ?? "hob";
    const said = this.lines.get(id);
    const speech = said && this.live.t < said.until ? said.text : "";
    const isNear = Math.hypot(position.x - own.x, position.y - own.y) < NAMES;
    const figure = this.figureOf(id, () => new Figure(this.scene, String(blackboard.name), look, "villager"));
    figure.draw(position, pose, speech, isNear || speech !== "");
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
