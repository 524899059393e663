import type * as Phaser from "phaser";
import type { Live, LiveAgent, Position } from "../../../src/client/index.ts";
import { Figure } from "./figure.ts";
import { POSES, type Pose, TRAVELLERS, VILLAGERS } from "./sheet.ts";

type Pastime = "drink" | "juggle";

/** How long a line or a pastime shows, in scene seconds, so that none is left over from an hour that was skipped. */
const MOMENT = 6;

/** Keeps a figure for every villager and player in the mirror, and draws each where Townsfolk has it. */
export class Cast {
  private readonly figures = new Map<string, Figure>();
  private readonly lines = new Map<string, { line: string; until: number }>();
  private readonly pastimes = new Map<string, { pose: Pastime; until: number }>();

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly live: Live,
  ) {}

  /** The page's own player is drawn at `own`, with no wait for the server. */
  draw(own: Position, now: number): void {
    const { live } = this;
    for (const agent of live.agents.values()) this.drawVillager(agent, now);
    for (const entity of live.entities.values()) {
      if (entity.player)
        this.drawPlayer(entity.id, entity.id === live.player ? own : live.positionOf(entity, now), now);
    }
    for (const [id, figure] of this.figures) {
      if (live.agents.has(id) || live.entities.has(id)) continue;
      figure.destroy();
      this.figures.delete(id);
      this.lines.delete(id);
      this.pastimes.delete(id);
    }
  }

  say(id: string, line: string, t: number): void {
    this.lines.set(id, { line, until: t + MOMENT });
  }

  /** A player does this for a few seconds, whenever standing still. */
  occupy(player: string, pose: Pastime, t: number): void {
    this.pastimes.set(player, { pose, until: t + MOMENT });
  }

  private drawVillager(agent: LiveAgent, now: number): void {
    const position = this.live.positionOf(agent, now);
    const playing = agent.paused ? undefined : POSES.find((pose) => pose === agent.action?.play);
    const pose: Pose = position.moving ? "walk" : (playing ?? "idle");
    // A bed blocks, so the walk ends beside it. Climbing in is the game's business.
    const pillow = pose === "sleep" ? this.live.positionOf(String(agent.blackboard.bed)) : undefined;
    const look = VILLAGERS.find((id) => id === agent.id) ?? "hob";
    const make = () => new Figure(this.scene, String(agent.blackboard.name), look, "villager");
    const figure = this.figureOf(agent.id, make);
    figure.draw(pillow ?? position, pose, now);
    const said = this.lines.get(agent.id);
    figure.say(said && this.live.t < said.until ? said.line : "");

    const { interrupt } = agent;
    if (interrupt?.kind === "WatchJuggler" && interrupt.source) {
      this.pastimes.set(interrupt.source, { pose: "juggle", until: this.live.t + 0.5 });
    }
  }

  private drawPlayer(id: string, position: Position, now: number): void {
    const pastime = this.pastimes.get(id);
    const pose = position.moving ? "walk" : pastime && this.live.t < pastime.until ? pastime.pose : "idle";
    const look = TRAVELLERS[id.charCodeAt(0) % TRAVELLERS.length] ?? "red";
    const figure = this.figureOf(id, () => new Figure(this.scene, id, look, "traveller"));
    figure.draw(pose === "juggle" ? { ...position, facing: 90 } : position, pose, now);
  }

  private figureOf(id: string, make: () => Figure): Figure {
    const figure = this.figures.get(id) ?? make();
    this.figures.set(id, figure);
    return figure;
  }
}
