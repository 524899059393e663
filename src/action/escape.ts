import type { Point } from "../../schemas/common.ts";
import { bearing, distance, distanceToPath, EPSILON, heading, samePoint, tidy } from "../core/geometry.ts";
import { asPoint, heightOf, mapOf, onMap, onSameMap, type Position, toPoint } from "../core/position.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationAt } from "../movement/doors.ts";
import { isOpenTo } from "../movement/link.ts";
import { Portals } from "../movement/portals.ts";
import { planRoute, walkerOf } from "../movement/route.ts";
import type { Navigation, StandingPlace } from "../space/navigation.ts";

/** The directions that are tried, in degrees from straight away. */
const TURNS = [0, 45, -45, 90, -90];
const PLACES_EXPLORED = 2_000;
const EXITS_TRIED = 8;
/** An escape keeps more than a tile from its threat, so it never squeezes by in the next lane. */
const CLEARANCE = 1.05;
/** How much closer the first step may come, since paths run through the centres of cells. */
const GRAZE = 0.05;

/** The search for a way to get `range` from a threat without going past it. */
export class Escape {
  private readonly navigation: Navigation;
  private readonly here: Position;
  /** An agent that starts too close must only come no closer. */
  private readonly clearance: number;

  constructor(
    private readonly ctx: TickContext,
    private readonly threat: Position,
    private readonly speed: number,
  ) {
    this.here = ctx.stage.positionOf(ctx.agent);
    this.navigation = navigationAt(ctx.stage, this.here);
    this.clearance = Math.min(CLEARANCE, distance(this.here, threat) - GRAZE);
  }

  /**
   * The goals of a walk that is as directly away as the map allows, or else leaves by a portal, or else goes as far as
   * it can. None if cornered.
   */
  goals(range: number): Position[] {
    const goals = this.search(range).map((goal) => onMap(goal, mapOf(this.here)));
    const isFarEnough = (place: Position) => distance(place, this.threat) >= range - EPSILON;
    const exit = goals.some(isFarEnough) ? undefined : this.nearestExit(isFarEnough);
    return exit ? [exit] : goals;
  }

  /** The far end of the nearest portal that the agent can safely take. */
  private nearestExit(isFarEnough: (place: Position) => boolean): Position | undefined {
    const { ctx, here } = this;
    return ctx.stage
      .system(Portals)
      .leaving(mapOf(here))
      .filter((link) => isFarEnough(link.to) && isOpenTo(ctx, link))
      .sort((a, b) => distance(here, a.from) - distance(here, b.from))
      .slice(0, EXITS_TRIED)
      .find((link) => this.hasSafeRoute(here, link.to))?.to;
  }

  private search(range: number): Position[] {
    const { here, threat, navigation } = this;
    if (distance(here, threat) >= range - EPSILON) return [here];
    const away = samePoint(here, threat) ? this.ctx.state.facing : bearing(threat, here);
    for (const turned of TURNS) {
      const [dx, dy] = heading(away + turned);
      const goal = navigation.snap(asPoint(tidy(threat[0] + dx * range), tidy(threat[1] + dy * range), heightOf(here)));
      if (navigation.isWalkable(goal) && this.isClear(here, goal)) return [goal];
    }
    const furthest = this.explore(range);
    if (!furthest || this.isClear(here, furthest.at)) return furthest ? [furthest.at] : [];
    const route: Point[] = [];
    let place = this.explore(range, ({ at, previous }) =>
      this.keepsClear([previous?.previous ? previous.at : toPoint(here), at]),
    );
    for (; place?.previous; place = place.previous) route.push(place.at);
    return (route.length > 0 && this.waypoints(here, route.reverse())) || [];
  }

  /** The first place found that is `range` from the threat, or else the furthest, unless that is no better than here. */
  private explore(range: number, allows?: (place: StandingPlace) => boolean): StandingPlace | null {
    const { here, threat } = this;
    this.ctx.stage.work.steps += PLACES_EXPLORED;
    let furthest: StandingPlace | null = null;
    let most = distance(here, threat);
    for (const place of this.navigation.standingPlacesNear(here, PLACES_EXPLORED, allows)) {
      const apart = distance(place.at, threat);
      if (apart > most + EPSILON) [furthest, most] = [place, apart];
      if (most >= range) break;
    }
    return furthest;
  }

  /** Enough points of a safe route that the shortest paths between them are safe too. */
  private waypoints(from: Position, route: Point[]): Point[] | null {
    const end = route.at(-1) as Point;
    if (this.isClear(from, end)) return [end];
    if (route.length === 1) return null;
    const half = route.length >> 1;
    const first = this.waypoints(from, route.slice(0, half));
    const second = first && this.waypoints(route[half - 1] as Point, route.slice(half));
    return second && [...first, ...second];
  }

  /** `hasSafeRoute`, between two points of the agent's map. */
  private isClear(from: Position, to: Point): boolean {
    const map = mapOf(this.here);
    return this.hasSafeRoute(onMap(from, map), onMap(to, map));
  }

  /** Whether there is a way, and the one that a walk would take, portals included, keeps its distance. */
  private hasSafeRoute(from: Position, to: Position): boolean {
    const legs = planRoute(walkerOf(this.ctx, this.speed), from, [to], 0);
    return legs?.every((leg) => !onSameMap(leg.from, this.threat) || this.keepsClear(leg.path)) ?? false;
  }

  private keepsClear(path: readonly Point[]): boolean {
    return distanceToPath(this.threat, path) >= this.clearance;
  }
}
