import type * as Phaser from "phaser";
import type { Position } from "../../../src/client/index.ts";
import { element } from "./hud.ts";
import { DIRECTIONS, FRAME, frameOf, type Look, type Pose, TILE } from "./sheet.ts";

/** Milliseconds for each of a pose's two frames. */
const BEATS: Partial<Record<Pose, number>> = { walk: 150, juggle: 180, clap: 200, idle: 800, drink: 1100, sleep: 900 };

/** Someone on the map: a sprite, and above it a name and a speech bubble in HTML, which stay sharp at any size. */
export class Figure {
  private readonly sprite: Phaser.GameObjects.Sprite;
  private readonly label = document.createElement("div");
  private readonly bubble = document.createElement("p");
  private readonly offbeat = Math.random() * 1_000;

  constructor(
    scene: Phaser.Scene,
    name: string,
    private readonly look: Look,
    role: "villager" | "traveller",
  ) {
    this.sprite = scene.add.sprite(0, 0, "people").setOrigin(0.5, (FRAME.feet - 4) / FRAME.height);
    this.label.className = role;
    this.label.dataset.name = name;
    this.label.append(this.bubble, name);
    element("labels").append(this.label);
  }

  draw({ x, y, facing }: Position, pose: Pose, now: number): void {
    const direction = DIRECTIONS.at(Math.round(facing / 90) % 4) ?? "down";
    const beat = Math.floor((now + this.offbeat) / (BEATS[pose] ?? 380)) % 2;
    const [left, top] = [Math.round(x * TILE), Math.round(y * TILE)];
    this.sprite
      .setPosition(left, top)
      .setDepth(y)
      .setFrame(frameOf(this.look, pose, direction, beat));

    const { width, height } = this.sprite.scene.scale;
    this.label.style.left = `${(100 * left) / width}%`;
    this.label.style.top = `${(100 * top) / height}%`;
    this.label.dataset.pose = pose;
  }

  say(line: string): void {
    if (this.bubble.textContent !== line) this.bubble.textContent = line;
  }

  destroy(): void {
    this.sprite.destroy();
    this.label.remove();
  }
}
