import * as Phaser from "phaser";
import type { Point, Position } from "../../../src/client/index.ts";
import { TILE } from "./sheet.ts";

const { Vector2 } = Phaser.Math;

/** Tiles a second. The token allows 8. */
const SPEED = 4.5;
/** How near, in tiles, the player comes to somebody else. */
const ELBOW_ROOM = 0.65;

/** The player's feet: steered by the keys or a finger, and stopped by walls, furniture and people. */
export class Player {
  private readonly body: Phaser.Physics.Arcade.Body;
  private readonly keys: Record<string, Phaser.Input.Keyboard.Key>;
  /** Where the map was last touched, in pixels. */
  private goal: Phaser.Math.Vector2 | undefined;

  constructor(
    private readonly scene: Phaser.Scene,
    solids: Phaser.Tilemaps.TilemapLayer[],
    [x, y]: Point,
    private facing: number,
  ) {
    const feet = scene.physics.add.existing(scene.add.zone(x * TILE, y * TILE, 6, 6));
    for (const solid of solids) scene.physics.add.collider(feet, solid);
    this.body = (feet.body as Phaser.Physics.Arcade.Body).setCollideWorldBounds(true);
    this.keys = scene.input.keyboard?.addKeys("W,A,S,D,UP,LEFT,DOWN,RIGHT", false) as typeof this.keys;
    scene.input.on("pointerdown", () => this.aim());
  }

  get at(): Point {
    return [this.body.center.x / TILE, this.body.center.y / TILE];
  }

  putAt([x, y]: Point): void {
    this.body.reset(x * TILE, y * TILE);
    this.goal = undefined;
  }

  steer(people: Position[]): Position {
    const [x, y] = this.at;
    const way = this.wish();
    const moving = way.length() > 0;
    if (moving) this.facing = Phaser.Math.RadToDeg(way.angle());
    for (const other of people) {
      const towards = new Vector2(other.x - x, other.y - y);
      if (towards.length() > ELBOW_ROOM || way.dot(towards) <= 0) continue;
      // Go round, on the side that is nearer to the way that the player wants.
      way.copy(towards.cross(way) > 0 ? towards.normalizeRightHand() : towards.normalizeLeftHand());
    }
    way.setLength(SPEED * TILE);
    this.body.setVelocity(way.x, way.y);
    return { x, y, facing: this.facing, moving };
  }

  private aim(): void {
    const { x, y } = this.scene.input.activePointer;
    this.goal = this.scene.cameras.main.getWorldPoint(x, y);
  }

  private wish(): Phaser.Math.Vector2 {
    const held = (...names: string[]) => Number(names.some((name) => this.keys[name]?.isDown));
    const pressed = new Vector2(held("D", "RIGHT") - held("A", "LEFT"), held("S", "DOWN") - held("W", "UP"));
    if (this.goal && this.scene.input.activePointer.isDown) this.aim();
    if (pressed.length() > 0 || !this.goal) {
      this.goal = undefined;
      return pressed;
    }
    const rest = this.goal.clone().subtract(this.body.center);
    const { left, right, up, down } = this.body.blocked;
    const stride = Math.max(3, (SPEED * TILE * this.scene.game.loop.delta) / 1_000);
    const isOver = (left || right || Math.abs(rest.x) < stride) && (up || down || Math.abs(rest.y) < stride);
    if (!isOver) return rest;
    if (!this.scene.input.activePointer.isDown) this.goal = undefined;
    return new Vector2();
  }
}
