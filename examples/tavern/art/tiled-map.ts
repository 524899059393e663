import { type Picture, TILE, tiles } from "./picture.ts";
import type { Patch } from "./terrain.ts";

const SHEET_COLUMNS = 24;

/** `market` shows only on market day. */
const DRAWN = ["ground", "floors", "things", "overhead", "market"] as const;
/** Hidden layers that tell Townsfolk what the ground is. world/places.yaml says what each means. */
const MARKED = ["roads", "seats", "low", "collision"] as const;

type Marked = (typeof MARKED)[number];

/** A map under construction. Its layers are painted as whole pictures, then cut into tiles. */
export class TiledMap {
  readonly layers: Record<(typeof DRAWN)[number] | Marked, Picture>;
  private readonly places: object[] = [];
  private readonly lights: object[] = [];
  private nextObjectId = 1;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    const blanks = [...DRAWN, ...MARKED].map((name) => [name, tiles(width, height)]);
    this.layers = Object.fromEntries(blanks);
  }

  /** Something to walk over. */
  lay(picture: Picture, x: number, y: number): void {
    this.layers.floors.stamp(picture, x * TILE, y * TILE);
  }

  /** Something that blocks nothing by itself. */
  hang(picture: Picture, x: number, y: number): void {
    this.layers.things.stamp(picture, x * TILE, y * TILE);
  }

  /** Something solid, whose top `overhead` rows are drawn above whoever walks behind it. */
  stand(picture: Picture, x: number, y: number, overhead = 0, footprint?: Patch, layer: Marked = "collision"): void {
    const split = overhead * TILE;
    this.layers.overhead.stamp(picture.crop(0, 0, picture.width, split), x * TILE, y * TILE);
    this.hang(picture.crop(0, split, picture.width, picture.height - split), x, y + overhead);
    this.mark(layer, footprint ?? [x, y + overhead, picture.width / TILE, picture.height / TILE - overhead]);
  }

  /** Something solid that people can see past. */
  furnish(picture: Picture, x: number, y: number, overhead = 0): void {
    this.stand(picture, x, y, overhead, undefined, "low");
  }

  mark(layer: Marked, ...patches: Patch[]): void {
    for (const [x, y, width, height] of patches) {
      this.layers[layer].rect(x * TILE, y * TILE, width * TILE, height * TILE, "#ff0044");
    }
  }

  /** A named point at the centre of a cell. Townsfolk makes an entity of it, with its class as a tag. */
  place(name: string, x: number, y: number, type = ""): void {
    this.places.push({ ...this.object(name, type, [x + 0.5, y + 0.5, 0, 0]), point: true });
  }

  /** A named rectangle, which becomes an entity of that size. */
  area(name: string, patch: Patch): void {
    this.places.push(this.object(name, "", patch));
  }

  /** A pool of light at night. It has no name, so Townsfolk passes over it. */
  light(x: number, y: number, radius: number): void {
    const box: Patch = [x + 0.5 - radius, y + 0.5 - radius, 2 * radius, 2 * radius];
    this.lights.push({ ...this.object("", "light", box), ellipse: true });
  }

  /** The map in Tiled's JSON format, and its tileset's image. */
  export(fileName: string): { json: object; sheet: Picture } {
    const cut = new Map<string, { gid: number; tile: Picture }>();
    const gidOf = (tile: Picture) => {
      if (tile.pixels.every((byte) => byte === 0)) return 0;
      const key = Buffer.from(tile.pixels).toString("latin1");
      const known = cut.get(key) ?? { gid: cut.size + 1, tile };
      cut.set(key, known);
      return known.gid;
    };
    const { width, height } = this;
    const tileLayers = Object.entries(this.layers).map(([name, picture]) => {
      const data = Array.from({ length: width * height }, (_, i) =>
        gidOf(picture.crop((i % width) * TILE, Math.floor(i / width) * TILE, TILE, TILE)),
      );
      return { name, type: "tilelayer", visible: !MARKED.includes(name as Marked), width, height, data };
    });
    const objectLayers = Object.entries({ places: this.places, lights: this.lights }).map(([name, objects]) => {
      return { name, type: "objectgroup", visible: true, draworder: "topdown", objects };
    });
    const layers = [...tileLayers, ...objectLayers].map((layer, i) => ({
      id: i + 1,
      x: 0,
      y: 0,
      opacity: 1,
      ...layer,
    }));

    const rows = Math.ceil(cut.size / SHEET_COLUMNS);
    const sheet = tiles(SHEET_COLUMNS, rows);
    for (const [i, { tile }] of [...cut.values()].entries()) {
      sheet.stamp(tile, (i % SHEET_COLUMNS) * TILE, Math.floor(i / SHEET_COLUMNS) * TILE);
    }
    const size = { tilewidth: TILE, tileheight: TILE };
    const grid = { columns: SHEET_COLUMNS, tilecount: SHEET_COLUMNS * rows, margin: 0, spacing: 0, ...size };
    const tileset = {
      firstgid: 1,
      name: fileName,
      image: `${fileName}.png`,
      imagewidth: sheet.width,
      imageheight: sheet.height,
      ...grid,
    };
    const format = { type: "map", version: "1.10", orientation: "orthogonal", renderorder: "right-down" };
    const counters = { nextlayerid: layers.length + 1, nextobjectid: this.nextObjectId };
    return {
      json: { ...format, infinite: false, width, height, ...size, ...counters, tilesets: [tileset], layers },
      sheet,
    };
  }

  private object(name: string, type: string, [x, y, width, height]: Patch) {
    const box = { x: x * TILE, y: y * TILE, width: width * TILE, height: height * TILE };
    return { id: this.nextObjectId++, name, type, ...box, rotation: 0, visible: true };
  }
}
