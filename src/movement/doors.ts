import type { Point } from "../../schemas/common.ts";
import { truncate } from "../core/geometry.ts";
import type { Body } from "../model/body.ts";
import { Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { createNavigation } from "../space/create-navigation.ts";
import type { Navigation } from "../space/navigation.ts";
import { remainderOf, teleport } from "./walk.ts";
/** The topic that is notified when a door changes where agents can walk. */
export const MAP = "#map";

/** Keeps a scene's navigation up to date with the entities that block it. */
export class Doors implements System {
  readonly all = new Set<Entity>();
  readonly #navigation: Navigation;
  #isStale = false;

  constructor(private readonly stage: Stage) {
    this.#navigation = createNavigation(stage.world.grid, stage.work);
  }

  get navigation(): Navigation {
    this.refresh();
    return this.#navigation;
  }

  added(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
  }

  removed(body: Body): void {
    this.added(body);
  }

  reshaped(entity: Entity, before: EntityShape): void {
    if (!entity.shape.blocks && !before.blocks) return;
    if (entity.shape.blocks && !entity.gone) this.all.add(entity);
    else this.all.delete(entity);
    if (!this.#isStale) this.stage.defer(() => this.refresh());
    this.#isStale = true;
  }

  refresh(): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    const shut = [...this.all].filter((door) => door.enabled && door.state.carriedBy === null);
    if (!this.#navigation.setDoors(shut.map((door) => door.shape))) return;
    this.stage.notify(MAP);
    this.flagBlockedWalks();
  }

  /** Has each walk that the map no longer allows planned again. */
  flagBlockedWalks(): void {
    const { stage, navigation } = this;
    for (const agent of stage.roster.agents) {
      const { walk } = agent.state;
      if (!walk) continue;
      const ahead = remainderOf(stage, agent, walk).path;
      if (navigation.isPassable(ahead)) continue;
      walk.blocked = true;
      stage.wake(agent);
      // The agent walks on until its next update, which must not find it in the doorway.
      if (!navigation.isPassable(truncate(ahead, walk.speed * stage.world.clock.tick)))
        teleport(stage, agent, ahead[0] as Point);
    }
  }
}

export const navigationOf = (stage: Stage): Navigation => stage.system(Doors).navigation;
