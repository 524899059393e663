import { distance } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { type MapName, mapOf, type Position } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { grouped, NONE } from "../core/value.ts";
import type { Body } from "../model/body.ts";
import { bySerial, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { MAP } from "./doors.ts";
import type { Link, LinksByMap } from "./link.ts";
import { linksTowards, WaysTo } from "./ways-to.ts";

const CELL = 16;
/** A map's links are quicker to scan than to look up by place, up to this many. */
const MOST_SCANNED = 8;

function byMap(links: Iterable<Link>, end: "from" | "to"): LinksByMap {
  return grouped([...links].map((link) => [mapOf(link[end]), link] as const));
}

interface Graph {
  readonly from: LinksByMap;
  readonly into: LinksByMap;
  readonly through: ReadonlyMap<string, readonly Link[]>;
  /** The links by where they start. */
  readonly starts: SpatialHash<Link>;
  readonly ways: Map<MapName, WaysTo>;
  /** The links towards the first goal that was asked for. */
  shared?: LinksByMap;
}

/** The graph of a scene's portals, shut ones included. */
export class Portals implements System {
  private readonly portals = new Set<Entity>();
  /** The ids that portals lead to, or have led to. */
  private readonly ends = new Set<string>();
  private graph: Graph | undefined;

  constructor(private readonly stage: Stage) {}

  get count(): number {
    return this.portals.size;
  }

  added(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
  }

  removed(body: Body): void {
    this.added(body);
  }

  reshaped(entity: Entity, before: EntityShape): void {
    const { portal } = entity.shape;
    if (!portal && !before.portal && !this.ends.has(entity.id)) return;
    if (portal && !entity.gone) {
      this.portals.add(entity);
      this.ends.add(portal.to);
    } else this.portals.delete(entity);
    this.graph = undefined;
    this.stage.notify(MAP);
  }

  leaving(map: MapName): readonly Link[] {
    return this.build().from.get(map) ?? NONE;
  }

  /** Whether a link starts less than `reach` from a place. */
  hasLinkNear(at: Position, reach: number): boolean {
    const links = this.leaving(mapOf(at));
    const isNear = (link: Link) => distance(at, link.from) < reach;
    if (links.length <= MOST_SCANNED) return links.some(isNear);
    const { starts } = this.build();
    return starts.near(at, reach).some((cell) => cell.some(isNear));
  }

  /** The links that go through a portal, one for each direction. */
  through(id: string): readonly Link[] {
    return this.build().through.get(id) ?? NONE;
  }

  waysTo(goal: MapName): WaysTo {
    const graph = this.build();
    const known = graph.ways.get(goal);
    if (known) return known;
    const links = linksTowards(goal, graph.from, graph.into);
    graph.shared ??= links;
    const ways = new WaysTo(goal, links, graph.shared);
    graph.ways.set(goal, ways);
    return ways;
  }

  private build(): Graph {
    if (this.graph) return this.graph;
    const links = [...this.portals].sort(bySerial).flatMap((portal): Link[] => {
      const other = this.stage.entities.get(portal.shape.portal?.to ?? "");
      if (!other || portal.state.carriedBy !== null || other.state.carriedBy !== null) return [];
      const isEnabled = portal.enabled && other.enabled;
      const there = { portal, other, isBack: false, isEnabled, from: portal.at, to: other.at };
      return portal.shape.portal?.oneWay ? [there] : [there, { ...there, isBack: true, from: other.at, to: portal.at }];
    });
    const through = grouped(links.map((link) => [link.portal.id, link] as const));
    const starts = new SpatialHash<Link>(CELL);
    for (const link of links) starts.add(link, link.from);
    this.graph = { from: byMap(links, "from"), into: byMap(links, "to"), through, starts, ways: new Map() };
    return this.graph;
  }
}

/** Why a scene cannot take one more portal, if it cannot. */
export const portalRoomProblem = (stage: Stage): string | undefined =>
  stage.system(Portals).count < LIMITS.portals
    ? undefined
    : `a scene holds at most ${LIMITS.portals} portals; remove some`;
