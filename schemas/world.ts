import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Agents, Archetype } from "./agent.ts";
import { Behaviour, Job, Need, Reaction } from "./behaviours.ts";
import { Duration, Name, named, Point, Seconds, TimeOfDay, Values } from "./common.ts";
import { Calendar, Rule, Schedule } from "./days.ts";
import { Entity } from "./entity.ts";
import { FactKind } from "./facts.ts";
import { HistorySettings } from "./history.ts";
import { Interrupts } from "./interrupts.ts";
import { WorldMap } from "./map.ts";
import { Tree } from "./node.ts";
import { ActionType, Mapping } from "./plans.ts";
import { Renamed } from "./renamed.ts";
import { Line } from "./talk.ts";
import { Webhook } from "./webhook.ts";

export const Clock = z.strictObject({
  mode: z.enum(["realtime", "manual"]).default("realtime"),
  tick: z.number().min(0.01).max(3_600).default(0.1).describe("Seconds in a tick."),
  dayLength: Seconds.min(1).default(1440).describe("Scene seconds in a game day."),
  start: TimeOfDay.default("08:00"),
  timeZone: Name.optional().describe("Such as Asia/Tokyo: the game's time and date are the wall clock's there."),
  whenUnwatched: z.enum(["run", "pause"]).default("run").describe("What time does while no socket watches."),
  sleepAfter: Seconds.positive()
    .default(30 * 86_400)
    .describe("Real seconds with no request before time stops."),
  wakesPerDay: z
    .int()
    .min(0)
    .default(1_000)
    .describe("How often in a real day an unwatched scene may wake to send an order, an event or a traveller on time."),
});

/** `at` is optional here, since an entry may add to an object of the Tiled map. */
const WorldEntity = Entity.extend({ at: Point.optional() });

export const World = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1).default(1),
    include: z.array(z.string()).optional().describe("YAML or JSON files that hold more of this world."),
    included: z
      .array(z.strictObject({ file: z.string(), keys: z.array(z.string()) }))
      .optional()
      .describe("Replaces `include` once the files are joined, and says what each one held."),
    seed: z.union([z.number(), z.string()]).default(0).describe("All randomness follows from it."),
    clock: Clock.prefault({}),
    calendar: Calendar.prefault({}),
    blackboard: Values.default({}).describe("The keys that every agent has, with their defaults."),
    shared: Values.default({}).describe("The scene's own blackboard."),
    public: z.array(Name).default([]).describe("The blackboard keys that a token may see."),
    relations: Values.default({}).describe(
      "The keys that an agent holds about each agent or player, with their defaults.",
    ),
    facts: named(FactKind).default({}).describe("The kinds of thing that agents witness and tell."),
    lines: named(Line).default({}).describe("What agents say."),
    interrupts: Interrupts.prefault({}),
    animations: named(Duration).default({}).describe("How long each lasts when an action gives no `for`."),
    trees: named(Tree).default({}),
    jobs: named(Job).default({}),
    schedules: named(Schedule)
      .default({})
      .describe("Each is a list of entries, of which the first that holds is followed."),
    needs: named(Need).default({}),
    behaviours: named(Behaviour).default({}),
    reactions: z.array(Reaction).default([]),
    rules: z.array(Rule).max(LIMITS.definitions).default([]).describe("What the scene itself does."),
    actionTypes: named(ActionType).default({}),
    mappings: named(Mapping).default({}),
    archetypes: named(Archetype).default({}),
    map: WorldMap.optional(),
    maps: named(WorldMap).optional().describe("Several maps, joined by portals, in place of `map`."),
    entities: z.array(WorldEntity).max(LIMITS.entities).default([]),
    agents: z.array(Agents).max(LIMITS.agents).default([]),
    history: HistorySettings.prefault({}),
    renamed: Renamed.optional(),
    webhooks: z.array(Webhook).max(16).default([]),
  })
  .meta({ title: "Townsfolk world" });
export type World = z.infer<typeof World>;
