import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Agent } from "./agent.ts";
import { Data, Distance, Facing, Fraction, MapName, Name, named, Place, Seconds, Values } from "./common.ts";
import { SetTime, WallClock } from "./days.ts";
import { Entity } from "./entity.ts";
import { Forget, NewFact } from "./facts.ts";
import { Cap, Offer } from "./interrupts.ts";
import { Node } from "./node.ts";
import { Relations, StoredRelation } from "./relations.ts";
import { Save } from "./save.ts";
import { Answer } from "./talk.ts";
import { Origin, Travel, Traveller } from "./travel.ts";

export const ScenePatch = z.strictObject({
  clock: SetTime.optional(),
  shared: Values.optional(),
  interrupts: z.strictObject({ enabled: z.boolean(), maxConcurrent: Cap, log: z.boolean() }).partial().optional(),
  reset: z
    .array(z.string())
    .max(LIMITS.problems)
    .optional()
    .describe(
      "Paths of starting values in the world, such as archetypes.smith.blackboard.coins. Each agent that takes its value from one is given it again.",
    ),
});

export const NewAgent = Agent.extend({
  id: Name.optional(),
  paused: z.boolean().optional(),
  sockets: z
    .union([Agent.shape.sockets.unwrap(), z.array(Name)])
    .default({})
    .describe("A list, as a view has it, keeps those sockets of the agent that is replaced."),
});

export const AgentPatch = z
  .strictObject({
    blackboard: Values,
    needs: named(Fraction),
    relations: Relations,
    paused: z.boolean(),
    at: Place,
    map: MapName,
    facing: Facing,
  })
  .partial();

export const Pause = z.strictObject({
  by: Name.optional().describe("Who holds the pause."),
  face: Place.optional(),
  ttl: Seconds.positive().default(60).describe("Scene seconds until it runs out."),
});

export const GroupOffer = Offer.extend({
  agents: z.array(Name).max(LIMITS.agents).optional(),
  near: z.strictObject({ at: Place, map: MapName, radius: Distance }).optional(),
  limit: z.int().min(0).optional().describe("Stop after this many acceptances."),
});

export const Signal = z.strictObject({ name: Name, data: Data.optional() });

export const NewEntity = Entity.extend({ id: Name.optional() });

/** The patch is merged into the entity, and the result is validated. A null removes an optional part. */
export const EntityPatch = Values.describe("Any keys of an entity.");

export const Pass = z.strictObject({ portal: Name.optional().describe("Either end of it; by default the nearest.") });

export const Noise = z.strictObject({
  at: Place,
  map: MapName,
  loudness: z.number().min(0).default(1),
  source: Name.optional(),
});

export const Report = z.strictObject({
  outcome: z.enum(["success", "failure"]).optional(),
  blackboard: Values.optional(),
  invoke: z.boolean().optional().describe("Fires the running mapping's `invoke` changes."),
});

const ByToken = z
  .boolean()
  .optional()
  .describe("The host sets this for a token's offer, which an urgent one may displace.");

const command = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.strictObject({ type: z.literal(type), ...shape });

/** Everything that changes a scene from outside. `body` is the body of the matching route. */
export const COMMANDS = {
  patchScene: command("patchScene", { body: ScenePatch }),
  updateWorld: command("updateWorld", { body: Data, force: z.boolean().optional(), dryRun: z.boolean().optional() }),
  loadSave: command("loadSave", { body: Save }),
  putAgent: command("putAgent", { agent: Name, body: NewAgent }),
  patchAgent: command("patchAgent", { agent: Name, body: AgentPatch }),
  removeAgent: command("removeAgent", { agent: Name }),
  pause: command("pause", { agent: Name, body: Pause.prefault({}) }),
  unpause: command("unpause", { agent: Name, by: Name.optional() }),
  offer: command("offer", { agent: Name, body: Offer, byToken: ByToken }),
  offerToGroup: command("offerToGroup", { body: GroupOffer }),
  cancelInterrupt: command("cancelInterrupt", { agent: Name }),
  signal: command("signal", { agent: Name.optional(), body: Signal }),
  elect: command("elect", { agent: Name }),
  plug: command("plug", { agent: Name, socket: Name, body: Node }),
  unplug: command("unplug", { agent: Name, socket: Name }),
  putEntity: command("putEntity", { entity: Name, body: NewEntity }),
  patchEntity: command("patchEntity", { entity: Name, body: EntityPatch }),
  removeEntity: command("removeEntity", { entity: Name }),
  joinQueue: command("joinQueue", {
    entity: Name,
    customer: Name,
    body: z.strictObject({ data: Values.optional() }).prefault({}),
  }),
  leaveQueue: command("leaveQueue", { entity: Name, customer: Name }),
  pass: command("pass", { entity: Name, body: Pass.prefault({}) }),
  noise: command("noise", { body: Noise }),
  fact: command("fact", { body: NewFact }),
  forget: command("forget", { body: Forget }),
  forgetPlayer: command("forgetPlayer", { player: Name }),
  answer: command("answer", { agent: Name, body: Answer }),
  report: command("report", { order: Name, body: Report }),
  travel: command("travel", { agent: Name, body: Travel }),
};

/** Commands that only the host sends: for travel and leases between Durable Objects, for stored relations, and after replaying a journal. */
export const HOST_COMMANDS = {
  arrive: command("arrive", {
    body: z.strictObject({
      traveller: Traveller,
      at: Place.nullish(),
      from: Name.optional(),
      origin: Origin.optional(),
    }),
  }),
  settleDeparture: command("settleDeparture", { departure: z.string(), refusal: z.string().optional() }),
  setLeases: command("setLeases", { count: z.int().min(0).optional(), required: z.boolean().optional() }),
  setWallClock: command("setWallClock", { body: WallClock }),
  unloadRelations: command("unloadRelations", { subjects: z.array(Name) }),
  loadRelations: command("loadRelations", { subject: Name, relations: z.array(StoredRelation) }),
  skipOrders: command("skipOrders", { made: z.int().min(0) }),
  leasedOffer: command("leasedOffer", { agent: Name, body: Offer, byToken: ByToken }),
  /** Frees a place under a full cap, if interrupts that tokens made can give it up. */
  makeRoom: command("makeRoom", {}),
};

type Schemas = typeof COMMANDS & typeof HOST_COMMANDS;

export type CommandType = keyof typeof COMMANDS;
export type AnyCommandType = keyof Schemas;
/** A command as it is sent. */
export type Command<T extends AnyCommandType = CommandType> = z.input<Schemas[T]>;
export type AnyCommand = Command<AnyCommandType>;
/** A command once checked, with its defaults filled in. */
export type CheckedCommand<T extends AnyCommandType = CommandType> = z.output<Schemas[T]>;
