import { LIMITS } from "../core/limits.ts";
import { type MapName, mapOf, type Position } from "../core/position.ts";
import { grouped, NONE } from "../core/value.ts";
import type { Body } from "../model/body.ts";
import { bySerial, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import type { TickContext } from "../model/tick-context.ts";
import { MAP } from "./doors.ts";

/** One direction through a portal. */
export interface Link {
  readonly portal: Entity;
  /** The entity that the portal's `to` names. */
  readonly other: Entity;
  /** It leads from `other` back to the portal, so the portal's `when` does not apply. */
  readonly isBack: boolean;
  readonly from: Position;
  readonly to: Position;
}

/** The links that start on each map. */
export type LinksByMap = ReadonlyMap<MapName, readonly Link[]>;

export const isTurningBack = (a: Link, b: Link): boolean => a.portal === b.portal && a.isBack !== b.isBack;

export const isEnabled = ({ portal, other }: Link): boolean => portal.enabled && other.enabled;

/** Whether a link lets an agent through now. */
export function isOpenTo(ctx: TickContext, { portal, other, isBack }: Link): boolean {
  if (ctx.keyOf(portal, "enabled") !== true || ctx.keyOf(other, "enabled") !== true) return false;
  const when = isBack ? null : portal.logic.portalWhen;
  // A `when` may call reachable(), which would otherwise read that same `when` again for ever.
  if (when === null || ctx.inPortalWhen) return when === null;
  ctx.inPortalWhen = true;
  const isOpen = ctx.passes(when);
  ctx.inPortalWhen = false;
  return isOpen;
}

export const secondsThrough = ({ portal }: Link): number => portal.shape.portal?.for ?? 0;

function byMap(links: Iterable<Link>, end: "from" | "to"): LinksByMap {
  return grouped([...links].map((link) => [mapOf(link[end]), link] as const));
}

interface Graph {
  readonly links: readonly Link[];
  readonly from: LinksByMap;
  readonly into: LinksByMap;
  readonly through: ReadonlyMap<string, readonly Link[]>;
  readonly towards: Map<MapName, LinksByMap>;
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

  /** The links that go through a portal, one for each direction. */
  through(id: string): readonly Link[] {
    return this.build().through.get(id) ?? NONE;
  }

  /** The links that can be on a way to a map. A way never turns straight back, so most houses are left out. */
  towards(goal: MapName): LinksByMap {
    const { links, into, towards } = this.build();
    const known = towards.get(goal);
    if (known) return known;
    const useful = new Set(into.get(goal));
    // Of any two links that leave a map, one may follow each link into it, so a third adds nothing.
    const followed = new Map<MapName, number>();
    for (const next of useful) {
      const map = mapOf(next.from);
      const times = followed.get(map) ?? 0;
      followed.set(map, times + 1);
      if (times < 2) for (const link of into.get(map) ?? NONE) if (!isTurningBack(link, next)) useful.add(link);
    }
    const found = byMap(
      links.filter((link) => useful.has(link)),
      "from",
    );
    towards.set(goal, found);
    return found;
  }

  private build(): Graph {
    if (this.graph) return this.graph;
    const links = [...this.portals].sort(bySerial).flatMap((portal): Link[] => {
      const other = this.stage.entities.get(portal.shape.portal?.to ?? "");
      if (!other || portal.state.carriedBy !== null || other.state.carriedBy !== null) return [];
      const there = { portal, other, isBack: false, from: portal.at, to: other.at };
      return portal.shape.portal?.oneWay ? [there] : [there, { ...there, isBack: true, from: other.at, to: portal.at }];
    });
    const through = grouped(links.map((link) => [link.portal.id, link] as const));
    this.graph = { links, from: byMap(links, "from"), into: byMap(links, "to"), through, towards: new Map() };
    return this.graph;
  }
}

/** Why a scene cannot take one more portal, if it cannot. */
export const portalRoomProblem = (stage: Stage): string | undefined =>
  stage.system(Portals).count < LIMITS.portals
    ? undefined
    : `a scene holds at most ${LIMITS.portals} portals; remove some`;
