import type { Point } from "../../schemas/common.ts";
import { asFacing } from "../core/geometry.ts";
import { mapOf, toPoint } from "../core/position.ts";
import { withoutPretenuring } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import { meshOf, standingOnGround } from "../model/ground.ts";
import { onKnownMap } from "../model/maps.ts";
import type { AgentMigration } from "../model/migration.ts";
import type { Stage } from "../model/stage.ts";
import { packPath, type Segment, unpackPath } from "../space/packed-path.ts";
import { Doors } from "./doors.ts";
import { Occupancy, radiusOf } from "./occupancy.ts";
import { Portals } from "./portals.ts";
import type { MovementState, Walk } from "./state.ts";
import { facingOf } from "./walk.ts";

/** Checkpoints pack the path, and call `blocked` `barred`. */
type StoredWalk = Omit<Walk, "path" | "blocked"> & { path: Segment[]; barred: boolean };

function packWalk({ path, speed, departed, arrives, goals, reachedAfter, within, blocked, portal }: Walk): StoredWalk {
  return { path: packPath(path), speed, departed, arrives, goals, reachedAfter, within, barred: blocked, portal };
}

function unpackWalk(stored: StoredWalk): Walk {
  const { speed, departed, arrives, goals, reachedAfter, within, barred: blocked, portal } = stored;
  const path = unpackPath(stored.path) as Point[];
  return withoutPretenuring({ path, speed, departed, arrives, goals, reachedAfter, within, blocked, portal });
}

function writePlace(into: { at: Point; map?: string; facing: number }, agent: Agent, stage: Stage): void {
  const at = stage.positionOf(agent);
  into.at = toPoint(at);
  if (at.length === 4) into.map = at[3];
  into.facing = facingOf(stage, agent);
}

/** An edit may add, rename or remove maps. An agent whose map has gone goes back to where the world starts it. */
function migrate({ at, facing, walk, relocations }: MovementState, edit: AgentMigration): MovementState {
  const { stage, agent, before, after, seed } = edit;
  const isLost = mapOf(at) !== undefined && !after.maps.has(mapOf(at));
  const kept = onKnownMap(after, at);
  const isRebaked = meshOf(before.maps, mapOf(at))?.signature !== meshOf(after.maps, mapOf(kept))?.signature;
  const onNewGround = () => standingOnGround(after.maps, onKnownMap(after, stage.positionOf(agent)));
  const here = (isLost && seed?.at) || (isRebaked ? onNewGround() : kept);
  // An edit to the length of a tick stops every step, so no walk has ticks to convert.
  const moved = walk && { ...walk, goals: walk.goals.map((goal) => onKnownMap(after, goal)) };
  if (moved && (isLost || isRebaked))
    Object.assign(moved, { path: [toPoint(here), toPoint(here)], blocked: true, portal: undefined });
  return { at: here, facing, walk: moved, relocations };
}

/** Where agents are, their walks, the doors and portals on the way, and the room that they take up. */
export const MOVEMENT = {
  agent: {
    blank: { at: [0, 0], facing: 0, walk: null, relocations: 0 },
    create(state, { at, facing }, _, { world }) {
      state.at = standingOnGround(world.maps, at);
      state.facing = asFacing(facing);
    },
    checkpoint: {
      write(stored, { state }) {
        if (state.walk) stored.walk = packWalk(state.walk);
      },
      read(state, stored) {
        if (stored.walk) state.walk = unpackWalk(stored.walk as StoredWalk);
      },
    },
    // A saved agent is created where it stood.
    save: { write: writePlace, read() {} },
    migrate,
    travel: null,
    frozen: null,
    view(view, agent, stage) {
      writePlace(view, agent, stage);
      if (radiusOf(agent) > 0) view.radius = radiusOf(agent);
    },
  },
  scene: null,
  entity: null,
  systems: [Doors, Portals, Occupancy],
} satisfies Feature<MovementState>;
