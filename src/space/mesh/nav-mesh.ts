import type { Point } from "../../../schemas/common.ts";
import { distance, tidy } from "../../core/geometry.ts";
import { LIMITS } from "../../core/limits.ts";
import { asPoint, type Position } from "../../core/position.ts";
import type { TerrainKind } from "../terrain.ts";
import { BakedSurface } from "./baked-surface.ts";
import type { Vec3 } from "./box-tree.ts";
import { decodePoints, type PolygonTable, type Walker } from "./format.ts";
import { PlaceCache } from "./place-cache.ts";
import { groundDistance, HEIGHT_ERROR, pointOver, raised, type Spot } from "./polygon.ts";
import { Triangles } from "./triangles.ts";

/** In metres: how much further a place will snap, to stay on its own side of a wall or on the lowest storey. */
const DETOUR = 1.5;

/** A baked level. It never changes, so every scene of one world shares it. */
export class NavMesh {
  readonly surface: BakedSurface;
  #occluders: Triangles | undefined;
  readonly #spots = new PlaceCache<Spot | null>();

  constructor(
    table: PolygonTable,
    private readonly packedOccluders: string,
    readonly walker: Walker,
    readonly kinds: readonly TerrainKind[],
  ) {
    const costs = kinds.map(({ cost }) => cost);
    this.surface = new BakedSurface(table, walker, costs);
  }

  /** What blocks sight. It is unpacked on first use. */
  get occluders(): Triangles {
    this.#occluders ??= new Triangles(Float32Array.from(decodePoints(this.packedOccluders)));
    return this.#occluders;
  }

  /** Whether a place is near enough to the surface to snap to it. */
  contains(at: Position): boolean {
    return this.spotAt(at) !== null;
  }

  /** A place at the height of its surface. It does not move sideways, so a mug stays over its table. */
  snap(at: Position): Point {
    const floor = this.spotAt(at)?.at[2] ?? at[2] ?? 0;
    // A walker is never quite on the surface, and its place must snap to itself.
    const isNear = typeof at[2] === "number" && Math.abs(at[2] - floor) <= 2 * HEIGHT_ERROR;
    return asPoint(at[0], at[1], isNear ? at[2] : tidy(floor));
  }

  /** The spot of the surface that is nearest to a place, or with no height the lowest; null if none is near. */
  spotAt(at: Position): Spot | null {
    const height = at[2];
    if (typeof height === "number") {
      for (const polygon of this.surface.polygonsOver([at[0], at[1], at[0], at[1]])) {
        const over = pointOver(polygon.corners, at);
        if (over && Math.abs(over[2] - height) <= this.surface.climb) return { polygon, at: over };
      }
    }
    return this.#spots.get(at, at, () => this.#nearestSpot(at));
  }

  #nearestSpot(at: Position): Spot | null {
    const hasHeight = typeof at[2] === "number";
    const spots = this.surface
      .spotsNear(at, LIMITS.snap)
      .map((spot) => ({ spot, away: (hasHeight ? distance : groundDistance)(at, spot.at) }))
      .filter(({ away }) => away <= LIMITS.snap)
      .sort((a, b) => a.away - b.away);
    const [nearest] = spots;
    if (!nearest) return null;
    const inView = ({ at: spot }: Spot) => {
      const chest = raised(spot, 0.7 * this.walker.height);
      return groundDistance(at, spot) === 0 || !this.occluders.firstHit([at[0], at[1], chest[2]] as Vec3, chest);
    };
    const rivals = spots.filter(({ away }) => away <= nearest.away + DETOUR).map(({ spot }) => spot);
    let best = rivals.find(inView) ?? nearest.spot;
    if (hasHeight) return best;
    for (const spot of rivals) if (spot.at[2] <= best.at[2] - this.walker.height && inView(spot)) best = spot;
    return best;
  }
}
