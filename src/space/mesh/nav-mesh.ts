import type { Point } from "../../../schemas/common.ts";
import { distance, tidy } from "../../core/geometry.ts";
import { LIMITS } from "../../core/limits.ts";
import { asPoint, heightOf, type Position } from "../../core/position.ts";
import type { TerrainKind } from "../terrain.ts";
import { BakedSurface } from "./baked-surface.ts";
import type { Vec3 } from "./box-tree.ts";
import { decodePoints, type PolygonTable, type Walker } from "./format.ts";
import { PlaceCache } from "./place-cache.ts";
import { groundDistance, HEIGHT_ERROR, type NavLocation, pointOver, raised, TOUCHING, tidyPoint } from "./polygon.ts";
import { Triangles } from "./triangles.ts";

/** In metres: how much further a place will snap, to stay on its own side of a wall or on the lowest storey. */
const DETOUR = 1.5;

/** A baked level. It never changes, so every scene of one world shares it. */
export class NavMesh {
  readonly surface: BakedSurface;
  #occluders: Triangles | undefined;
  readonly #locations = new PlaceCache<NavLocation | null>();

  constructor(
    table: PolygonTable,
    /** The same for two meshes only if their surfaces are. */
    readonly signature: string,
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

  /** The surface stops a walker's radius short of walls, but a place in that margin can still be stood on. */
  isAt(at: Position, location: NavLocation): boolean {
    return groundDistance(at, location.at) <= this.walker.radius + TOUCHING;
  }

  /** The nearest place to stand, for a place that is near the surface but not on it. */
  floorBeside(at: Position): Point | undefined {
    const location = this.locationAt(at);
    return location && !this.isAt(at, location) ? tidyPoint(location.at) : undefined;
  }

  /** A place at the height of its surface. It does not move sideways, so a mug stays over its table. */
  snap(at: Position): Point {
    const height = heightOf(at);
    const floor = this.locationAt(at)?.at[2] ?? height ?? 0;
    // A walker is never quite on the surface, and its place must snap to itself.
    const isNear = height !== undefined && Math.abs(height - floor) <= 2 * HEIGHT_ERROR;
    return asPoint(at[0], at[1], isNear ? height : tidy(floor));
  }

  /** The location on the surface that is nearest to a place, or with no height the lowest; null if none is near. */
  locationAt(at: Position): NavLocation | null {
    const height = at[2];
    if (typeof height === "number") {
      for (const polygon of this.surface.polygonsOver([at[0], at[1], at[0], at[1]])) {
        const over = pointOver(polygon.corners, at);
        if (over && Math.abs(over[2] - height) <= this.surface.climb) return { polygon, at: over };
      }
    }
    return this.#locations.get(at, at, () => this.#nearestLocation(at));
  }

  /** The locations within `reach` of a place, nearest first. */
  #locationsWithin(at: Position, reach: number): { location: NavLocation; away: number }[] {
    const measure = typeof at[2] === "number" ? distance : groundDistance;
    return this.surface
      .locationsNear(at, reach)
      .map((location) => ({ location, away: measure(at, location.at) }))
      .filter(({ away }) => away <= reach)
      .sort((a, b) => a.away - b.away);
  }

  /** Whether no wall stands between a place and a location. */
  #isInView(at: Position, location: NavLocation): boolean {
    const chest = raised(location.at, 0.7 * this.walker.height);
    return groundDistance(at, location.at) === 0 || !this.occluders.firstHit([at[0], at[1], chest[2]] as Vec3, chest);
  }

  /** Of the locations on the nearest one's storey, the nearest that is not behind a wall. */
  #firstInView(at: Position, locations: readonly { location: NavLocation }[]): NavLocation | undefined {
    const storey = locations[0]?.location.at[2] ?? 0;
    return locations.find(
      ({ location }) => Math.abs(location.at[2] - storey) < this.walker.height && this.#isInView(at, location),
    )?.location;
  }

  #nearestLocation(at: Position): NavLocation | null {
    const hasHeight = heightOf(at) !== undefined;
    // Most places that are off the surface are just beside it.
    const beside = hasHeight && this.#firstInView(at, this.#locationsWithin(at, DETOUR));
    if (beside) return beside;
    const locations = this.#locationsWithin(at, LIMITS.snap);
    const [nearest] = locations;
    if (!nearest) return null;
    const rivals = locations.filter(({ away }) => away <= nearest.away + DETOUR);
    let best = this.#firstInView(at, rivals) ?? nearest.location;
    if (hasHeight) return best;
    for (const { location } of rivals) {
      if (location.at[2] > best.at[2] - this.walker.height) continue;
      // The lower surface wins if it is in view, or if the upper is cut off from it, as a pillar's top is.
      const isCutOff = this.surface.regionOf(location.polygon) !== this.surface.regionOf(best.polygon);
      if (isCutOff || this.#isInView(at, location)) best = location;
    }
    return best;
  }
}
