import { BoxTree, type Vec3 } from "./box-tree.ts";
import type { PolygonTable, Walker } from "./format.ts";
import { HEIGHT_ERROR, type Polygon, type Rectangle } from "./polygon.ts";
import { type Link, Surface } from "./surface.ts";

/** A level's surface with no door shut. Polygons and links are made on first use, so a large level wakes quickly. */
export class BakedSurface extends Surface {
  readonly size: number;
  readonly #tree: BoxTree;
  readonly #polygons: (Polygon | undefined)[];
  readonly #links: (Link[] | undefined)[];

  constructor(
    private readonly table: PolygonTable,
    { climb }: Walker,
    costs: readonly number[] = [],
  ) {
    super(climb + HEIGHT_ERROR, costs);
    this.size = table.kinds.length;
    this.#tree = new BoxTree(this.size, table.coordinates, (i) => table.starts[i] as number);
    this.#polygons = new Array(this.size);
    this.#links = new Array(this.size);
  }

  polygonsOver([left, top, right, bottom]: Rectangle): Polygon[] {
    return this.#tree.over(left, top, right, bottom).map((id) => this.#polygons[id] ?? this.#read(id));
  }

  linksOf(polygon: Polygon): readonly Link[] {
    this.#links[polygon.id] ??= this.findLinks(polygon);
    return this.#links[polygon.id] as Link[];
  }

  regionOf({ id }: Polygon): number {
    return this.table.regions[id] as number;
  }

  #read(id: number): Polygon {
    const { kinds, starts, coordinates } = this.table;
    const corners: Vec3[] = [];
    for (let i = starts[id] as number; i < (starts[id + 1] as number); i += 3) {
      corners.push([coordinates[i], coordinates[i + 1], coordinates[i + 2]] as Vec3);
    }
    const polygon = { id, kind: kinds[id] as number, corners };
    this.#polygons[id] = polygon;
    return polygon;
  }
}
