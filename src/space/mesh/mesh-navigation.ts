import type { Point } from "../../../schemas/common.ts";
import { distance, lengthOf, tidy } from "../../core/geometry.ts";
import { LIMITS } from "../../core/limits.ts";
import { asPoint, heightOf, type Position } from "../../core/position.ts";
import type { Door, Navigation, NavigationMeter, StandingPlace } from "../navigation.ts";
import type { Vec3 } from "./box-tree.ts";
import { CutSurface } from "./cut-surface.ts";
import { DoorBox } from "./door-box.ts";
import { explore } from "./explore.ts";
import { findPath } from "./find-path.ts";
import { costOfLeg, type Leg, straightLeg } from "./leg.ts";
import type { NavMesh } from "./nav-mesh.ts";
import { PlaceCache } from "./place-cache.ts";
import { groundDistance, type NavLocation, nearestPoint, raised, TOUCHING, tidyPoint } from "./polygon.ts";
import type { Surface } from "./surface.ts";

/** At this rate the longest search of the largest level still fits in one agent's update. */
const LINKS_PER_STEP = 8;
/** The height of a walker's eyes, as a share of its own. */
const EYES = 0.9;
// biome-ignore format: a table
const CORNERS: readonly Point[] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

type Found = { points: Point[] | null; work: number };

/** Navigation over a baked level, in three dimensions. */
export class MeshNavigation implements Navigation {
  readonly leastCost: number;
  #doors: readonly DoorBox[] = [];
  /** The doors as text, to tell at once that they are as they were. */
  #doorsKey = "[]";
  #surface: Surface;
  #paths = new PlaceCache<Found>();

  constructor(
    private readonly mesh: NavMesh,
    private readonly meter: NavigationMeter = { search: 0, sightTiles: 0 },
  ) {
    this.#surface = mesh.surface;
    this.leastCost = Math.min(...mesh.surface.costs);
  }

  setDoors(doors: readonly Door[]): boolean {
    // The order of the cuts decides the polygons, and a restored scene may list its doors in another.
    const sorted = doors
      .map((door) => ({ door, key: JSON.stringify([door.at, door.size]) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    const key = `[${sorted.map((each) => each.key)}]`;
    if (key === this.#doorsKey) return false;
    const { surface, walker } = this.mesh;
    this.#doorsKey = key;
    this.#doors = sorted.map(({ door }) => new DoorBox(door, walker));
    this.#surface = doors.length > 0 ? new CutSurface(surface, this.#doors) : surface;
    this.#paths = new PlaceCache();
    this.#count(surface.size + 32 * doors.length);
    return true;
  }

  snap(at: Position): Point {
    return this.mesh.snap(at);
  }

  isWalkable(at: Position): boolean {
    const location = this.mesh.locationAt(at);
    if (!location || !this.mesh.isAt(at, location)) return false;
    return !this.#doors.some((door) => door.covers(location.at));
  }

  isClearAround(at: Position, margin: number): boolean {
    if (!this.isWalkable(at)) return false;
    return CORNERS.every(([dx, dy]) => {
      const corner = this.snap(asPoint(tidy(at[0] + dx * margin), tidy(at[1] + dy * margin), heightOf(at)));
      return this.isWalkable(corner) && this.canTouch(at, corner);
    });
  }

  canSee(from: Position, to: Position): boolean {
    const { occluders, walker } = this.mesh;
    const [eye, seen] = [above(from, EYES * walker.height), above(to, EYES * walker.height)];
    const isHidden = occluders.firstHit(eye, seen) !== undefined;
    this.meter.sightTiles += 32 + 4 * occluders.tested + this.#doors.length;
    return !isHidden && !this.#doors.some((door) => door.isAcross(eye, seen));
  }

  canTouch(from: Position, to: Position): boolean {
    const leg = this.#legBetween(from, to);
    this.meter.sightTiles += 32 + 8 * (leg?.links.length ?? 0) + this.#doors.length;
    const waist = this.mesh.walker.height / 2;
    return leg !== undefined && !this.#doors.some((door) => door.isAcross(above(from, waist), above(to, waist)));
  }

  path(from: Position, to: Position): Point[] | null {
    const { points, work } = this.#paths.get(from, to, () => this.#search(from, to));
    this.#count(work);
    return points;
  }

  costOf(path: readonly Point[]): number {
    const { surface } = this.mesh;
    if (surface.costs.every((cost) => cost === 1)) return lengthOf(path);
    return path.slice(1).reduce((cost, to, i) => {
      const from = path[i] as Point;
      const leg = this.#legBetween(from, to);
      const offSurface = leg ? distance(from, leg.from.at) + distance(leg.to.at, to) : distance(from, to);
      return cost + offSurface * this.leastCost + (leg ? costOfLeg(surface, leg) : 0);
    }, 0);
  }

  nearestReachable(from: Position, to: Position): Point | null {
    const surface = this.#surface;
    const regions = this.regionsAt(from);
    const goal = this.snap(to);
    this.#count(surface.size);
    let best: Vec3 | undefined;
    for (const polygon of surface.polygons) {
      const at = regions.includes(surface.regionOf(polygon)) && nearestPoint(polygon.corners, goal);
      if (at && (!best || distance(at, goal) < distance(best, goal))) best = at;
    }
    return best ? tidyPoint(best) : null;
  }

  isPassable(path: readonly Point[]): boolean {
    if (!path.slice(1).every((point) => this.isWalkable(point))) return false;
    const places = path.map((point) => this.#standingPlaces(point));
    return places
      .slice(1)
      .every(([to], i) => to && places[i]?.some((from) => straightLeg(this.#surface, from, to) !== undefined));
  }

  regionsAt(at: Position): number[] {
    return [...new Set(this.#standingPlaces(at).map(({ polygon }) => this.#surface.regionOf(polygon)))];
  }

  standingPlacesNear(from: Position, limit: number, allows = (_: StandingPlace) => true): Iterable<StandingPlace> {
    const [start] = this.#standingPlaces(from);
    return start ? explore(this.#surface, start, limit, allows) : [];
  }

  /** The straight walk between two places as if no door were shut, if there is one. */
  #legBetween(from: Position, to: Position): Leg | undefined {
    const [start, end] = [this.mesh.locationAt(from), this.mesh.locationAt(to)];
    return start && end ? straightLeg(this.mesh.surface, start, end) : undefined;
  }

  #search(from: Position, to: Position): Found {
    const [first, last] = [this.snap(from), this.snap(to)];
    const isExact = this.isWalkable(to);
    const found: Found = { points: null, work: 0 };
    for (const start of this.#standingPlaces(from)) {
      for (const goal of this.#standingPlaces(to)) {
        if (this.#surface.regionOf(start.polygon) !== this.#surface.regionOf(goal.polygon)) continue;
        const { points, work } = findPath(this.#surface, start, goal);
        const path = points && withEnds(first, points.map(tidyPoint), isExact ? last : undefined);
        found.work += work;
        if (path && (!found.points || this.costOf(path) < this.costOf(found.points))) found.points = path;
      }
    }
    return found;
  }

  /** Where one can stand to be at a place: the nearest location, or for a place in a shut door, the door's faces. */
  #standingPlaces(at: Position): NavLocation[] {
    const location = this.mesh.locationAt(at);
    if (!location || this.#doors.length === 0) return location ? [location] : [];
    const door = this.#doors.find((each) => each.covers(location.at));
    if (!door) return this.#locationsAround(location.at, TOUCHING).slice(0, 1);
    const gap = (locations: NavLocation[]) =>
      Math.min(...locations.map((each) => groundDistance(location.at, each.at)));
    const [across, down] = ([0, 1] as const).map((axis) =>
      door.exits(location.at, axis).flatMap((exit) => this.#locationsAround(exit, TOUCHING).slice(0, 1)),
    ) as [NavLocation[], NavLocation[]];
    const faces = gap(across) <= gap(down) ? across : down;
    if (faces.length > 0) return faces;
    return this.#locationsAround(location.at, LIMITS.snap)
      .filter((each) => this.canTouch(location.at, each.at))
      .slice(0, 1);
  }

  /** The locations on the cut surface that are within `reach` of a place on its own storey, nearest first. */
  #locationsAround(at: Vec3, reach: number): NavLocation[] {
    const { height } = this.mesh.walker;
    return this.#surface
      .locationsNear(at, reach)
      .filter((location) => groundDistance(at, location.at) <= reach && Math.abs(location.at[2] - at[2]) < height / 2)
      .sort((a, b) => distance(at, a.at) - distance(at, b.at));
  }

  #count(links: number): void {
    this.meter.search += Math.floor(links / LINKS_PER_STEP);
  }
}

const above = (at: Position, height: number): Vec3 => raised([at[0], at[1], at[2] ?? 0], height);

/** A path from `first` onto the surface, along `points`, and then to `last` if there is one. */
function withEnds(first: Point, points: Point[], last: Point | undefined): Point[] {
  const isApart = (a: Point, b: Point) => groundDistance(a, b) > TOUCHING;
  const end = last ?? (points.at(-1) as Point);
  const inner = points.filter(
    (point, i) => (i > 0 || isApart(point, first)) && (i < points.length - 1 || isApart(point, end)),
  );
  return [first, ...inner, end];
}
