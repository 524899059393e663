import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { OwnSettings } from "./agent.ts";
import { Data, Facing, Fraction, MapName, Name, named, Point, Seconds, Values } from "./common.ts";
import { RealClock } from "./days.ts";
import { Entity } from "./entity.ts";
import { Belief, SavedFacts } from "./facts.ts";
import { Node } from "./node.ts";
import { Relations } from "./relations.ts";

const Argument = z
  .strictObject({
    value: Data,
    get params() {
      return named(Argument);
    },
  })
  .meta({ id: "Argument" });

export const SavedPlug = z.strictObject({
  node: Node,
  params: named(Argument).default({}).describe("The tree arguments that were in force where it was plugged in."),
});

export const Baggage = z
  .strictObject({ blackboard: Values, needs: named(Fraction), sockets: named(SavedPlug) })
  .describe("What it brought from another scene that this world has no place for. It is kept for its next journey.");
export type Baggage = z.infer<typeof Baggage>;

export const SavedAgent = z.strictObject({
  id: Name,
  archetype: Name,
  index: z.int().default(0),
  at: Point,
  map: MapName,
  facing: Facing.default(0),
  paused: z.boolean().default(false),
  blackboard: Values.default({}),
  starting: Values.default({}).describe("Its own starting values, which `reset` goes back to."),
  interrupts: z.strictObject({ last: Name.optional(), counts: named(z.int().min(0)).default({}) }).prefault({}),
  needs: named(Fraction).default({}),
  sockets: named(SavedPlug).optional().describe("By default its archetype's."),
  random: z.int().optional().describe("The state of its random stream."),
  own: OwnSettings.optional().describe("What it has in place of its archetype's."),
  assigned: named(Name.nullable()).optional().describe("By key: the entities that `assign` gave it."),
  relations: Relations.optional().describe("By whom they are about, present or not: the keys that have been written."),
  beliefs: z.array(Belief).max(LIMITS.beliefs).optional().describe("The facts that it knows."),
  baggage: Baggage.optional(),
});
export type SavedAgent = z.infer<typeof SavedAgent>;

export const SavedEntity = Entity.extend({
  carriedBy: Name.optional(),
  params: named(Argument).optional().describe("The tree arguments and run-time ids that its expressions use."),
});
export type SavedEntity = z.infer<typeof SavedEntity>;

export const Save = z
  .strictObject({
    format: z.literal("townsfolk-save"),
    version: z.literal(1, { error: "this release reads saves of version 1; a newer save needs a newer Townsfolk" }),
    t: Seconds,
    clock: z
      .strictObject({ start: z.number().min(-1e15).max(1e15), dayLength: Seconds.min(1), real: RealClock.optional() })
      .optional()
      .describe("The game's time is `start` game seconds, and a day more for each `dayLength` of `t`."),
    random: z.int().optional().describe("The state of the rules' random stream."),
    shared: Values.default({}),
    facts: SavedFacts.optional(),
    entities: z.array(SavedEntity).max(LIMITS.entities).default([]),
    agents: z.array(SavedAgent).max(LIMITS.agents).default([]),
  })
  .meta({ id: "Save" });
export type Save = z.infer<typeof Save>;
