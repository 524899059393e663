import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Distance, Duration, Facing, Fraction, MapName, Name, named, Place, Values } from "./common.ts";
import { Handlers, Node } from "./node.ts";

export const Senses = z.strictObject({
  sight: z
    .strictObject({
      range: Distance,
      angle: z.number().min(0).max(360).default(180).describe("The whole cone, in degrees."),
      memory: Duration.default(10),
    })
    .optional(),
  hearing: z.strictObject({ range: Distance, memory: Duration.default(5) }).optional(),
});
export type Senses = z.infer<typeof Senses>;

export const Archetype = z.strictObject({
  extends: Name.optional().describe("An archetype to start from: objects are merged, and other values replaced."),
  job: Name.optional(),
  schedule: Name.optional(),
  stagger: Duration.optional().describe("Each agent keeps its shifts and schedule late, by a fixed time under this."),
  needs: z.array(Name).default([]),
  behaviours: z.array(Name).default([]),
  blackboard: Values.default({}).describe("Starting values."),
  assign: named(Name)
    .optional()
    .describe("By key: the tag of the entities, such as beds, of which each agent gets one."),
  speed: z.number().positive().default(1.4).describe("Tiles a second."),
  radius: z.number().min(0).max(2).optional().describe("The room that it takes up, in tiles. 0.3 suits a person."),
  tags: z.array(Name).max(LIMITS.tags).default([]),
  faction: Name.optional(),
  hostile: z.array(Name).default([]).describe("The factions that it treats as hostile."),
  senses: Senses.optional(),
  sockets: named(Node).default({}),
  mappings: z.array(Name).optional().describe("What its plans are made from; by default every mapping."),
  reactions: z.boolean().default(true).describe("False opts out of the world's `reactions`."),
  interruptible: z.boolean().optional(),
  on: Handlers.default({}),
});
export type Archetype = z.infer<typeof Archetype>;

/** What an agent may have in place of its archetype's. A null `job`, `schedule` or `faction` means none. */
export const OwnSettings = z.strictObject({
  job: Name.nullish(),
  schedule: Name.nullish(),
  speed: z.number().positive().optional(),
  tags: z.array(Name).max(LIMITS.tags).optional(),
  faction: Name.nullish(),
});
export type OwnSettings = z.infer<typeof OwnSettings>;

export const Agent = z.strictObject({
  id: Name,
  archetype: Name,
  at: Place.default([0, 0]),
  map: MapName,
  facing: Facing.default(0),
  blackboard: Values.default({}),
  needs: named(Fraction).default({}).describe("Starting levels."),
  sockets: named(Node).default({}),
  ...OwnSettings.shape,
});
export type Agent = z.infer<typeof Agent>;

export const Agents = Agent.extend({
  count: z.int().min(0).max(LIMITS.agents).optional().describe("Makes id1 to idN, each with its `index`."),
});
