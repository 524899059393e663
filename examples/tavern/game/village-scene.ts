import * as Phaser from "phaser";
import type { Live } from "../../../src/client/index.ts";
import { Cast } from "./cast.ts";
import { notify } from "./hud.ts";
import { addNight, darknessAt } from "./night.ts";
import { Player } from "./player.ts";
import { FRAME } from "./sheet.ts";
import { juggleFor, onServed, onSpeech, talkTo, villagersNear } from "./townsfolk.ts";

/** Figures are sorted by their row, so this is over them all. */
const OVERHEAD = 1_000;

export class VillageScene extends Phaser.Scene {
  private cast!: Cast;
  private player!: Player;
  private night!: Phaser.GameObjects.Image;

  constructor(
    private readonly live: Live,
    private readonly playerId: string,
  ) {
    super("village");
  }

  preload(): void {
    this.load.tilemapTiledJSON("village", "village.tmj");
    this.load.image("village", "village.png");
    this.load.spritesheet("people", "people.png", { frameWidth: FRAME.width, frameHeight: FRAME.height });
  }

  create(): void {
    const { live } = this;
    const map = this.make.tilemap({ key: "village" });
    const tileset = map.addTilesetImage("village") as Phaser.Tilemaps.Tileset;
    const layer = (name: string) => map.createLayer(name, tileset) as Phaser.Tilemaps.TilemapLayer;
    for (const name of ["ground", "floors", "things"]) layer(name);
    layer("overhead").setDepth(OVERHEAD);
    const walls = layer("collision").setVisible(false);
    walls.setCollisionByExclusion([-1]);

    this.night = addNight(this, map).setDepth(OVERHEAD + 1);
    this.cast = new Cast(this, live);
    this.player = new Player(this, walls, live.entities.get(this.playerId)?.at ?? [20, 19]);

    live.on("correction", (at) => this.player.putAt(at));
    onSpeech(live, (agent, line, t) => this.cast.say(agent, line, t));
    onServed(live, (customer, t) => this.cast.occupy(customer, "drink", t));
    this.onKey("E", () => this.talk());
    this.onKey("SPACE", () => this.juggle());
    this.onKey("T", () => fetch("/skip-hour", { method: "POST" }));
  }

  override update(): void {
    const own = this.player.steer();
    this.live.move([own.x, own.y], own.facing);
    this.cast.draw(own, performance.now());
    this.night.setAlpha(darknessAt(this.live.scene?.clock.time ?? "12:00"));
  }

  private async talk(): Promise<void> {
    const [nearest] = villagersNear(this.live, this.player.at, 2.5);
    if (nearest) await talkTo(this.live, nearest);
    else notify("Walk up to someone who is awake.");
  }

  private juggle(): Promise<void> {
    this.cast.occupy(this.playerId, "juggle", this.live.t);
    return juggleFor(this.live, villagersNear(this.live, this.player.at, 7));
  }

  private onKey(key: string, act: () => Promise<unknown>): void {
    this.input.keyboard?.addKey(key).on("down", () => act().catch(notify));
  }
}
