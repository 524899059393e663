import * as Phaser from "phaser";
import type { EntityView, Live, Position } from "../../../src/client/index.ts";
import { Cast } from "./cast.ts";
import { attempt, capitalised, element, onPress, write } from "./hud.ts";
import { Label } from "./label.ts";
import { addNight, darknessAt } from "./night.ts";
import { Player } from "./player.ts";
import { CannotDo } from "./rules.ts";
import { FRAME, TILE } from "./sheet.ts";
import { askServer, goThrough, nearest, playerOf, talkTo } from "./townsfolk.ts";

const OUTDOORS = "village";
const MAP_FILES = [OUTDOORS, "tavern", "shop", "cottage", "house"];

/** Figures are sorted by their row, so this is over them all. */
const OVERHEAD = 1_000;
/** Signs can be read from this many tiles. */
const SIGNS = 8;

/** Draws the map that the player is on, and starts again when the player goes through a door. */
export class VillageScene extends Phaser.Scene {
  private mapName = OUTDOORS;
  private tilemap!: Phaser.Tilemaps.Tilemap;
  private cast?: Cast;
  private player!: Player;
  private night!: Phaser.GameObjects.Image;
  private market!: Phaser.Tilemaps.TilemapLayer;
  private signs = new Map<string, Label>();
  private doors: EntityView[] = [];
  /** The door that the player has tried, and has not yet stepped back from. */
  private triedDoor: EntityView | undefined;

  constructor(
    private readonly live: Live,
    private readonly name: string,
  ) {
    super("village");
    live.on("correction", (at) => this.player?.putAt(at));
    live.on("event", (event) => event.type === "said" && this.cast?.hear(event));
    onPress(element("act"), () => this.thingToDo().act());
    onPress(element("juggle"), () => askServer("juggle", name));
    onPress(element("wait"), () => askServer("wait", name));
  }

  preload(): void {
    for (const file of MAP_FILES) this.load.tilemapTiledJSON(file, `maps/${file}.tmj`).image(file, `maps/${file}.png`);
    this.load.spritesheet("people", "people.png", { frameWidth: FRAME.width, frameHeight: FRAME.height });
  }

  create(): void {
    const { live } = this;
    const { map = OUTDOORS, at = [25.5, 21] } = playerOf(live) ?? {};
    this.mapName = map;
    // A home's map is named after its owner and its file, as in `marta_cottage`.
    const file = map.replace(/.*_/, "");
    this.tilemap = this.make.tilemap({ key: file });
    const tileset = this.tilemap.addTilesetImage(file) as Phaser.Tilemaps.Tileset;
    const layer = (name: string) => this.tilemap.createLayer(name, tileset) as Phaser.Tilemaps.TilemapLayer;
    for (const name of ["ground", "floors", "things"]) layer(name);
    layer("overhead").setDepth(OVERHEAD);
    this.market = layer("market").setDepth(OVERHEAD);
    const solids = ["collision", "low", "seats"].map((name) => layer(name).setVisible(false));
    for (const solid of solids) solid.setCollisionByExclusion([-1]);
    this.physics.world.setBounds(0, 0, this.tilemap.widthInPixels, this.tilemap.heightInPixels);
    this.night = addNight(this, this.tilemap).setDepth(OVERHEAD + 1);

    const here = [...live.entities.values()].filter((entity) => entity.map === map);
    const farEnds = new Set([...live.entities.values()].map(({ portal }) => portal?.to));
    this.doors = here.filter(({ id, portal }) => portal || farEnds.has(id));
    this.signs = new Map(
      here.filter(({ blackboard }) => "sign" in blackboard).map(({ id }) => [id, new Label(this.cameras.main, "sign")]),
    );
    this.cast = new Cast(this, live, map);
    // With her back to the door that she came through.
    this.player = new Player(this, solids, at, map === OUTDOORS ? 90 : 270);
    write(element("place"), capitalised(map.replace("_", "’s ")));
    element("controls").hidden = false;
    for (const end of ["shutdown", "destroy"]) this.events.off(end, clearLabels).once(end, clearLabels);
  }

  override update(): void {
    const { live } = this;
    if ((playerOf(live)?.map ?? this.mapName) !== this.mapName) {
      this.scene.restart();
      return;
    }
    const people = [...live.agents.values()].filter(({ map }) => map === this.mapName);
    const own = this.player.steer(people.map((agent) => live.positionOf(agent)));
    if (!this.tryDoor(own)) live.move([own.x, own.y], own.facing);
    this.follow(own);
    this.cast?.draw(own);
    this.drawSigns(own);
    write(element("act-label"), this.thingToDo().label);

    const { clock, shared } = live.scene ?? {};
    const isRaining = shared?.weather === "rain" && this.mapName === OUTDOORS;
    this.night.setAlpha(Math.max(darknessAt(clock?.time ?? "12:00"), isRaining ? 0.35 : 0));
    this.market.setVisible(shared?.market === true);
    element("rain").hidden = !isRaining;
  }

  /** Every door faces south, so the way in is up and the way out is down. Gives true while the player is at one. */
  private tryDoor({ x, y, facing, moving }: Position): boolean {
    const door = this.doors.find(({ at }) => Math.abs(at[0] - x) < 0.6 && Math.abs(at[1] - y) < 0.9);
    const isLeaving = moving && facing % 180 !== 0 && facing > 180 === (this.mapName === OUTDOORS);
    if (!door || (moving && !isLeaving)) this.triedDoor = undefined;
    else if (isLeaving && door !== this.triedDoor) {
      this.triedDoor = door;
      this.live.move([x, y], facing);
      void attempt(() => goThrough(this.live, door.id));
    }
    return door !== undefined && door === this.triedDoor;
  }

  /** Keeps the player in view, at a whole number of screen pixels to each of the art's. A small room is enlarged. */
  private follow({ x, y }: Position): void {
    const { width, height } = this.scale;
    const { widthInPixels, heightInPixels } = this.tilemap;
    const usual = Math.max(2, Math.round(Math.min(width / 640, height / 400)));
    const zoom = Phaser.Math.Clamp(
      Math.floor(Math.min(width / widthInPixels, height / heightInPixels)),
      usual,
      2 * usual,
    );
    const centre = (at: number, map: number, view: number) =>
      Math.round(map <= view ? map / 2 : Phaser.Math.Clamp(at * TILE, view / 2, map - view / 2));
    this.cameras.main
      .setZoom(zoom)
      .centerOn(centre(x, widthInPixels, width / zoom), centre(y, heightInPixels, height / zoom));
  }

  private drawSigns(own: Position): void {
    for (const [id, label] of this.signs) {
      const { at: [x, y] = [0, 0], blackboard } = this.live.entities.get(id) ?? {};
      label.draw(x, y - 1.4, "", Math.hypot(x - own.x, y - own.y) < SIGNS ? String(blackboard?.sign ?? "") : "");
    }
  }

  /** What the first button does: it takes something or talks to somebody, whichever is nearer. */
  private thingToDo(): { label: string; act(): Promise<unknown> } {
    const { live, player } = this;
    const villager = nearest(live, player.at, [...live.agents.values()]);
    const loot = nearest(
      live,
      player.at,
      [...live.entities.values()].filter(({ blackboard }) => blackboard.loot),
    );
    if (loot && (!villager || loot.distance < villager.distance)) {
      return { label: `Steal ${loot.body.blackboard.loot}`, act: () => askServer("steal", this.name) };
    }
    if (villager) return { label: `Talk to ${villager.body.blackboard.name}`, act: () => talkTo(live, villager.body) };
    return { label: "Talk", act: () => Promise.reject(new CannotDo("Walk up to somebody first.")) };
  }
}

const clearLabels = () => element("labels").replaceChildren();
