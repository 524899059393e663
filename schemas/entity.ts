import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import {
  Distance,
  Duration,
  Expression,
  Facing,
  Fraction,
  MapName,
  Name,
  Point,
  PositiveDuration,
  Values,
} from "./common.ts";
import { Node } from "./node.ts";

export const Mark = z.strictObject({ at: Point, facing: Facing.default(0) });
export type Mark = z.infer<typeof Mark>;

export const InterestSpot = z.strictObject({
  kind: Name,
  radius: Distance.optional().describe("By default the entity's `radius` or `size`."),
  chance: Fraction.default(1),
  when: Expression.optional().describe("Read for each agent that is near."),
  every: PositiveDuration.optional().describe("Offer again this often while the agent stays."),
  again: Duration.default(60).describe("Seconds after its interrupt ends before it asks that agent again."),
});

export const ServicePoint = z.strictObject({
  kind: Name,
  radius: Distance.optional().describe("By default the entity's `radius` or `size`."),
  staff: z.array(Name).optional().describe("By default every agent whose job has a duty `on` the kind."),
  retry: Duration.default(1),
  auto: z.boolean().default(true).describe("False: players queue only when they ask."),
  line: Facing.optional().describe("The way that its line runs; by default back the way that its first customer came."),
});

export const Portal = z.strictObject({
  to: Name.describe("The entity at the other end, on any map."),
  for: Duration.default(0).describe("Seconds that passing takes."),
  oneWay: z.boolean().default(false),
  when: Expression.optional().describe("Read for each agent on its way to `to`, and not on the way back."),
});

export const Entity = z
  .strictObject({
    id: Name,
    at: Point,
    map: MapName,
    facing: Facing.default(0),
    tags: z.array(Name).max(LIMITS.tags).default([]),
    faction: Name.optional(),
    blackboard: Values.default({}),
    enabled: z.boolean().default(true),
    player: z.boolean().default(false),
    radius: Distance.optional(),
    size: z.tuple([Distance, Distance]).optional().describe("[width, height], centred on `at`."),
    blocks: z.boolean().optional().describe("Blocks its cells of the map while enabled."),
    capacity: z.int().min(0).optional().describe("How many agents `assign` may give it to; by default 1."),
    animation: z.strictObject({ play: Name.optional(), for: Duration.optional() }).optional(),
    marks: z
      .array(z.union([Mark, Name]))
      .max(LIMITS.marks)
      .optional()
      .describe("Places to stand, or the entities that give them."),
    goalItem: Name.optional().describe("The entity whose `animation` those at the marks perform."),
    interestSpot: InterestSpot.optional(),
    servicePoint: ServicePoint.optional(),
    portal: Portal.optional(),
    seat: z.strictObject({ mount: Duration.default(0), dismount: Duration.default(0) }).optional(),
    slots: z
      .array(z.strictObject({ at: Point.optional(), facing: Facing.optional(), do: Node }))
      .max(LIMITS.marks)
      .optional(),
    gathering: z.strictObject({ min: z.int().min(1).default(1), max: z.int().min(1).optional() }).optional(),
  })
  .meta({ id: "Entity" });
export type Entity = z.infer<typeof Entity>;
