import { type MapName, mapOf } from "../core/position.ts";
import { NONE } from "../core/value.ts";
import { isTurningBack, type Link, type LinksByMap } from "./link.ts";

/** The links that can be on a way to one map. A way never turns straight back, so most houses are never entered. */
export function linksTowards(goal: MapName, from: LinksByMap, into: LinksByMap): LinksByMap {
  const useful = new Set(into.get(goal));
  // A map is expanded at most twice: an entrance that is a U-turn for one of its exits is not for the other.
  const followed = new Map<MapName, number>();
  for (const next of useful) {
    const map = mapOf(next.from);
    const times = followed.get(map) ?? 0;
    followed.set(map, times + 1);
    if (times < 2) for (const link of into.get(map) ?? NONE) if (!isTurningBack(link, next)) useful.add(link);
  }
  return new Map([...from].map(([map, links]) => [map, links.filter((link) => useful.has(link))]));
}

const areSame = (a: readonly Link[], b: readonly Link[]): boolean =>
  a.length === b.length && a.every((link, i) => link === b[i]);

/**
 * The ways to one map. Most doors lead out towards every goal, so it stores only where its `links` differ from those of
 * another goal, which all share. Otherwise memory would grow with the square of the number of maps.
 */
export class WaysTo {
  private readonly own: LinksByMap;
  /** `nearest` asks about the same map for each of its candidates. */
  private last: { map: MapName; way: readonly Link[] | undefined } | undefined;

  constructor(
    private readonly goal: MapName,
    links: LinksByMap,
    private readonly shared: LinksByMap,
  ) {
    this.own = new Map([...links].filter(([map, leaving]) => !areSame(leaving, shared.get(map) ?? NONE)));
  }

  /** The links that leave a map and can be on a way to the goal. */
  leaving(map: MapName): readonly Link[] {
    return this.own.get(map) ?? this.shared.get(map) ?? NONE;
  }

  /** The links from a map if there is never a choice, as out of one house and into another. */
  onlyWayFrom(map: MapName): readonly Link[] | undefined {
    if (!this.last || this.last.map !== map) this.last = { map, way: this.follow(map) };
    return this.last.way;
  }

  private follow(start: MapName): Link[] | undefined {
    const way: Link[] = [];
    for (let map = start; way.length <= this.shared.size; ) {
      const last = way.at(-1);
      let next: Link | undefined;
      for (const link of this.leaving(map)) {
        if (last && isTurningBack(last, link)) continue;
        if (next) return undefined;
        next = link;
      }
      if (map === this.goal) return next ? undefined : way;
      if (!next) return undefined;
      way.push(next);
      map = mapOf(next.to);
    }
    return undefined;
  }
}
