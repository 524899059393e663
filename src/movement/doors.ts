import { truncate } from "../core/geometry.ts";
import { type MapName, mapOf, type Position } from "../core/position.ts";
import type { Body } from "../model/body.ts";
import { Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { createNavigation } from "../space/create-navigation.ts";
import type { Ground } from "../space/load-map.ts";
import type { Navigation } from "../space/navigation.ts";
import { pathAhead, teleport } from "./walk.ts";

/** The topic that is notified when a door or a portal changes where agents can walk. */
export const MAP = "#map";

/** Keeps the navigation of each of a scene's maps up to date with the entities that block it. */
export class Doors implements System {
  readonly #byMap = new Map<MapName, Set<Entity>>();
  readonly #navigations = new Map<MapName, Navigation>();
  /** Copies of one house with no door share a navigation, and with it the paths that it remembers. */
  readonly #withoutDoors = new Map<Ground | undefined, Navigation>();
  /** The maps whose doors have changed since their navigation was told. */
  readonly #stale = new Set<MapName>();

  constructor(private readonly stage: Stage) {}

  on(map: MapName): ReadonlySet<Entity> {
    return this.#byMap.get(map) ?? new Set();
  }

  navigationOn(map: MapName): Navigation {
    this.refresh();
    return this.#navigations.get(map) ?? this.#assign(map);
  }

  #assign(map: MapName): Navigation {
    const ground = this.stage.world.maps.get(map);
    const canShare = !this.#byMap.has(map);
    const navigation = (canShare && this.#withoutDoors.get(ground)) || createNavigation(ground, this.stage.work);
    if (canShare) this.#withoutDoors.set(ground, navigation);
    this.#navigations.set(map, navigation);
    return navigation;
  }

  added(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
  }

  removed(body: Body): void {
    this.added(body);
  }

  reshaped(entity: Entity, before: EntityShape): void {
    const { map, blocks } = entity.shape;
    if (!blocks && !before.blocks) return;
    if (map !== before.map || !blocks || entity.gone) this.#byMap.get(before.map)?.delete(entity);
    if (blocks && !entity.gone) {
      // With its first door, a map needs a navigation of its own.
      if (!this.#byMap.has(map)) this.#navigations.delete(map);
      this.#byMap.set(map, (this.#byMap.get(map) ?? new Set()).add(entity));
    }
    if (this.#stale.size === 0) this.stage.defer(() => this.refresh());
    this.#stale.add(map).add(before.map);
  }

  refresh(): void {
    if (this.#stale.size === 0) return;
    const stale = [...this.#stale];
    this.#stale.clear();
    const changed = stale.filter((map) => {
      const shut = [...this.on(map)].filter((door) => door.enabled && door.state.carriedBy === null);
      return this.navigationOn(map).setDoors(shut.map((door) => door.shape));
    });
    if (changed.length === 0) return;
    this.stage.notify(MAP);
    this.flagBlockedWalks(changed);
  }

  /** Flags the walks that are now blocked, and wakes their agents to plan again. */
  flagBlockedWalks(only?: readonly MapName[]): void {
    const { stage } = this;
    for (const agent of stage.roster.agents) {
      const { walk, at } = agent.state;
      if (!walk || only?.includes(mapOf(at)) === false) continue;
      const navigation = this.navigationOn(mapOf(at));
      const ahead = pathAhead(stage, agent, walk);
      if (navigation.isPassable(ahead)) continue;
      walk.blocked = true;
      stage.wake(agent);
      // The agent walks on until its next update, which must not find it in the doorway.
      if (!navigation.isPassable(truncate(ahead, walk.speed * stage.world.clock.tick)))
        teleport(stage, agent, stage.positionOf(agent));
    }
  }
}

/** The navigation of the map that a position is on. */
export const navigationAt = (stage: Stage, at: Position): Navigation => stage.system(Doors).navigationOn(mapOf(at));
