import * as Phaser from "phaser";
import type { Position } from "../../../src/client/index.ts";
import { Label } from "./label.ts";
import { DIRECTIONS, FRAME, frameOf, type Look, type Pose, TILE } from "./sheet.ts";

/** Milliseconds for each of a pose's two frames. */
const BEATS: Partial<Record<Pose, number>> = {
  walk: 150,
  juggle: 180,
  clap: 200,
  idle: 800,
  guard: 800,
  read: 1200,
  drink: 1100,
  sleep: 900,
};

/** Getting into bed: the figure slides this many pixels down, under a quilt whose edge is at this row of the frame. */
const BEDDING = { ms: 600, slide: 10, quilt: 28 };

/** Someone on the map: a sprite, and a label above it. */
export class Figure {
  private readonly sprite: Phaser.GameObjects.Sprite;
  private readonly label: Label;
  private readonly offbeat = Math.random() * 1_000;
  /** From 0 when up to 1 when tucked in. */
  private inBed: number | undefined;

  constructor(
    scene: Phaser.Scene,
    private readonly name: string,
    private readonly look: Look,
    role: "villager" | "traveller",
  ) {
    this.sprite = scene.add.sprite(0, 0, "people").setOrigin(0.5, (FRAME.feet - 4) / FRAME.height);
    this.label = new Label(scene.cameras.main, role);
    this.label.box.dataset.name = name;
  }

  draw({ x, y, facing }: Position, pose: Pose, speech: string, showsName: boolean): void {
    const { now, delta } = this.sprite.scene.game.loop;
    const goal = Number(pose === "sleep");
    this.inBed = Phaser.Math.Clamp((this.inBed ?? goal) + ((goal ? 1 : -1) * delta) / BEDDING.ms, 0, 1);
    const isSliding = this.inBed !== goal;
    const slide = isSliding ? Math.round(this.inBed * BEDDING.slide) : 0;

    const direction = (!isSliding && DIRECTIONS.at(Math.round(facing / 90) % 4)) || "down";
    const beat = Math.floor((now + this.offbeat) / (BEATS[pose] ?? 380)) % 2;
    this.sprite
      .setPosition(Math.round(x * TILE), Math.round(y * TILE) + slide)
      .setDepth(y)
      .setFrame(frameOf(this.look, isSliding && goal ? "idle" : pose, direction, beat))
      .setCrop(0, 0, FRAME.width, slide ? BEDDING.quilt - slide : FRAME.height);

    this.label.draw(x, y - (pose === "juggle" ? 1.6 : 1.2) + 0.6 * this.inBed, showsName ? this.name : "", speech);
    Object.assign(this.label.box.dataset, { pose, at: `${x.toFixed(2)},${y.toFixed(2)}` });
  }

  destroy(): void {
    this.sprite.destroy();
    this.label.box.remove();
  }
}
