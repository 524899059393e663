import type { Point } from "../../schemas/common.ts";
import { asFacing } from "../core/geometry.ts";
import { toPoint } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import type { Stage } from "../model/stage.ts";
import { packPath, type Segment, unpackPath } from "../space/packed-path.ts";
import { Doors } from "./doors.ts";
import type { MovementState, Walk } from "./state.ts";
import { facingOf } from "./walk.ts";

/** Checkpoints pack the path, and call `blocked` `barred`. */
type StoredWalk = Omit<Walk, "path" | "blocked"> & { path: Segment[]; barred: boolean };

function packWalk({ path, speed, departed, arrives, goals, reachedAfter, within, blocked }: Walk): StoredWalk {
  return { path: packPath(path), speed, departed, arrives, goals, reachedAfter, within, barred: blocked };
}

function unpackWalk({ path, speed, departed, arrives, goals, reachedAfter, within, barred }: StoredWalk): Walk {
  return { path: unpackPath(path) as Point[], speed, departed, arrives, goals, reachedAfter, within, blocked: barred };
}

function writePlace(into: { at: Point; facing: number }, agent: Agent, stage: Stage): void {
  into.at = toPoint(stage.positionOf(agent));
  into.facing = facingOf(stage, agent);
}

/** Where agents are, their walks, and the doors in their way. */
export const MOVEMENT = {
  agent: {
    blank: { at: [0, 0], facing: 0, walk: null, relocations: 0 },
    create(state, { at, facing }) {
      state.at = at;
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
    // An edit to the length of a tick stops every step, so no walk has ticks to convert.
    migrate: ({ at, facing, walk, relocations }) => ({ at, facing, walk, relocations }),
    travel: null,
    frozen: null,
    view: writePlace,
  },
  scene: null,
  entity: null,
  systems: [Doors],
} satisfies Feature<MovementState>;
