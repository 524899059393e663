import type { Json } from "../../schemas/common.ts";
import { mapOf } from "../core/position.ts";
import { asPlace } from "../expression/convert.ts";
import type { Feature } from "../model/feature.ts";
import { relocate } from "../movement/arrival.ts";
import { MAP } from "../movement/doors.ts";
import { stepAside } from "../movement/personal-space.ts";
import { isReachable } from "../movement/reach.ts";
import type { NodeKind, WorldFunction } from "../tree/compile/language.ts";
import { ofOne, POSITION } from "../tree/functions.ts";
import { instant } from "../tree/nodes/instant.ts";
import { pass } from "./pass.ts";
import { mapsThatNothingLeadsTo } from "./warnings.ts";

const teleportNode: NodeKind = {
  build(source, site) {
    const place = site.at("teleport").expr(source.teleport as Json, asPlace);
    return instant((ctx) => {
      relocate(ctx.stage, ctx.agent, ctx.pointOf(place.evaluate(ctx)));
      stepAside(ctx.stage, ctx.agent);
    });
  },
};

const nameOfMap: WorldFunction = {
  takes: [1, 1],
  build([place], names) {
    names.reads.add(POSITION);
    const maps = Object.keys(names.declared.definition.maps ?? {});
    return {
      evaluate: (ctx) => mapOf(ctx.pointOf(asPlace(place?.evaluate(ctx) ?? null))) ?? null,
      refersTo: { what: "map", names: maps },
    };
  },
};

/** What worlds and games say of maps and portals. The state is `movement`'s. */
export const PLACES = {
  agent: null,
  scene: null,
  entity: null,
  systems: [],
  warn: mapsThatNothingLeadsTo,
  nodes: { teleport: teleportNode },
  functions: {
    mapOf: nameOfMap,
    reachable: ofOne((ctx, place) => {
      ctx.watch(MAP);
      return isReachable(ctx, ctx.pointOf(asPlace(place)));
    }, POSITION),
  },
  commands: { pass },
} satisfies Feature;
