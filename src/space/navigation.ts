import type { Point } from "../../schemas/common.ts";
import type { Position } from "../core/position.ts";

/** The footprint of an entity that blocks the way. */
export type Door = { at: Position; size?: Point };

/** Where a navigation counts its work. A cache changes neither count, so rules may depend on them. */
export interface NavigationMeter {
  /** Path searches, in engine steps. */
  search: number;
  /** The tiles that lines of sight have crossed. */
  sightTiles: number;
}

/** All that the engine asks of one map, with the doors that are shut on it now. */
export interface Navigation {
  /** No walk costs less than this for each tile of its length. */
  readonly leastCost: number;
  /** Replaces the doors that are shut, and says whether that changed where anyone can walk or see. */
  setDoors(doors: readonly Door[]): boolean;
  /**
   * The cheapest walk, or null if there is none. If `to` is not walkable, the walk ends at a standing place beside it.
   * Paths share their points, which must not be changed.
   */
  path(from: Position, to: Position): Point[] | null;
  /** The cost of a path that `path` gave. Without terrain, that is its length. */
  costOf(path: readonly Point[]): number;
  /** The standing place nearest to `to` that can be walked to from `from`; null if there is none at all. */
  nearestReachable(from: Position, to: Position): Point | null;
  /** Whether the rest of a walk, which starts where the walker is now, is still clear. */
  isPassable(path: readonly Point[]): boolean;
  /** The connected regions that can be walked to from a place. Two places that share one have a path between them. */
  regionsAt(at: Position): readonly number[];
  canSee(from: Position, to: Position): boolean;
  /** Whether nothing that stops a walk lies on the straight line between two places, their own cells aside. */
  canTouch(from: Position, to: Position): boolean;
  isWalkable(at: Position): boolean;
  /** Whether all of a square around a place can be walked on, with no wall across it. `margin` is under half a tile. */
  isClearAround(at: Position, margin: number): boolean;
  /** A place at the height of the nearest surface. On flat ground it has no height. */
  snap(at: Position): Point;
  /**
   * Places to stand that can be walked to from `from`, nearest first, passing only through those that `allows` accepts.
   * The search stops after about `limit`.
   */
  standingPlacesNear(
    from: Position,
    limit: number,
    allows?: (place: StandingPlace) => boolean,
  ): Iterable<StandingPlace>;
}

export interface StandingPlace {
  readonly at: Point;
  /** The place that the search came from. */
  readonly previous: StandingPlace | null;
}
