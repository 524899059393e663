import * as Phaser from "phaser";
import type { Point, Position } from "../../../src/client/index.ts";
import { TILE } from "./sheet.ts";

/** Tiles a second. The token allows 8. */
const SPEED = 4.5;

/** The player's feet: steered by the keyboard, and stopped by the map's collision layer. */
export class Player {
  private readonly body: Phaser.Physics.Arcade.Body;
  private readonly keys: Record<string, Phaser.Input.Keyboard.Key>;
  private facing = 270;

  constructor(scene: Phaser.Scene, walls: Phaser.Tilemaps.TilemapLayer, [x, y]: Point) {
    const feet = scene.physics.add.existing(scene.add.zone(x * TILE, y * TILE, 8, 8));
    scene.physics.add.collider(feet, walls);
    this.body = (feet.body as Phaser.Physics.Arcade.Body).setCollideWorldBounds(true);
    this.keys = scene.input.keyboard?.addKeys("W,A,S,D,UP,LEFT,DOWN,RIGHT") as typeof this.keys;
  }

  get at(): Point {
    return [this.body.center.x / TILE, this.body.center.y / TILE];
  }

  putAt([x, y]: Point): void {
    this.body.reset(x * TILE, y * TILE);
  }

  steer(): Position {
    const held = (...names: string[]) => Number(names.some((name) => this.keys[name]?.isDown));
    const way = new Phaser.Math.Vector2(held("D", "RIGHT") - held("A", "LEFT"), held("S", "DOWN") - held("W", "UP"));
    const moving = way.length() > 0;
    if (moving) this.facing = Phaser.Math.RadToDeg(way.angle());
    way.setLength(SPEED * TILE);
    this.body.setVelocity(way.x, way.y);
    const [x, y] = this.at;
    return { x, y, facing: this.facing, moving };
  }
}
