import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Data, Expression, type Json, Name, named } from "./common.ts";
import { Text } from "./talk.ts";

export const Posture = z.enum(["walking", "performing", "seated", "handling", "route", "waiting", "idle", "custom"]);
export type Posture = z.infer<typeof Posture>;

/** A name as it is written, or an expression that gives one. */
export const NameSource = z.union([Name, z.strictObject({ expr: Expression })]);
export type NameSource = z.infer<typeof NameSource>;

const expression = (description: string) => Expression.optional().describe(description);
const name = (description: string) => Name.optional().describe(description);
const expressions = (description: string) => named(Expression).optional().describe(description);

/** The keys of a node that hold no other node. */
const Leaves = z.strictObject({
  name: name("A label, shown in events and explanations."),
  when: expression("Must hold at the start and throughout, or the node fails."),
  cooldown: expression("Seconds for which the node fails after each ending."),
  timeout: expression("Seconds after which the node fails."),
  commit: z.boolean().optional().describe("Finish before being stopped."),
  score: expression("This child's rank under `scored`."),
  weight: expression("This child's odds under `random`."),

  resume: z.boolean().optional().describe("A sequence or a route keeps its place when cancelled."),
  abort: z.enum(["none", "self", "lowerPriority", "both"]).optional().describe("Watch this composite's checks."),
  repeat: expression("Runs `do` this many times, while it succeeds."),
  retry: expression("Tries `do` up to this many times, while it fails."),
  use: name("Puts in a tree from `trees`."),
  with: expressions("Arguments of a tree, an order or a task."),
  each: expression("In a list of nodes: one copy of `do` for each item."),
  as: name("What `each` calls its item."),
  socket: name("Runs what the agent has plugged in there."),
  useSlot: expression("Claims the nearest free slot of this id or tag, walks there and uses it."),
  achieve: expression("Plans the cheapest way to make this true, and runs it."),

  check: expression("Succeeds if true."),
  chance: expression("Succeeds with this probability."),
  set: expressions("Writes keys."),
  add: expressions("Adds items to lists used as sets."),
  remove: expressions("Removes items from lists used as sets, or members from objects."),
  of: expression("The entity or agent whose keys, tags or faction are written."),
  reset: z
    .union([z.literal("all"), z.array(Name)])
    .optional()
    .describe("Puts keys back to their starting values."),
  except: z.array(Name).optional().describe("Keys that `reset: all` leaves alone."),
  spawn: named(Data).optional().describe("Makes an entity, or with `archetype` an agent."),
  addTag: NameSource.optional().describe("Gives the agent, or the body `of`, a tag."),
  removeTag: NameSource.optional().describe("Takes a tag from the agent, or from the body `of`."),
  setFaction: NameSource.optional().describe("Puts the agent, or the body `of`, in a faction."),
  despawn: expression("Removes an entity or agent."),
  teleport: expression("Puts the agent at a place, at once."),
  offer: name("Offers an interrupt of this kind."),
  emit: name("Sends an event to the game."),
  signal: name("Sends a signal to an agent."),
  to: expression(
    "Who gets the offer, signal, fact, line or question: an id or a list of them; by default the agent itself.",
  ),
  data: expressions("What goes with the offer, event, signal or fact."),
  noise: expression("Makes a noise of this loudness, which others may hear."),
  unplug: name("Empties a socket."),
  elect: z.literal(true).optional().describe("Calls an election."),
  invoke: z.literal(true).optional().describe("Fires the running mapping's `invoke` changes."),
  fact: name("Makes a fact of this kind, which its witnesses learn."),
  forget: name("Withdraws the facts of this kind from the whole scene."),
  about: expression("Whom the fact is about."),
  tell: expression("Passes on the agent's facts to an agent, or a list of them."),
  say: name("Says a line."),
  private: z.boolean().optional().describe("Of tokens, only the listener's sees the line said."),

  ask: name("Puts a line to a player, and runs the choice that is made."),
  talk: expression("Takes turns at `lines` with another agent, and swaps facts."),
  invite: name("The interrupt that asks the other agent to `talk`."),
  lines: z.array(Name).max(LIMITS.texts).optional().describe("This agent's lines in a `talk`."),
  goTo: expression("Walks to a place."),
  look: expression("Faces a place, or `interruptTarget`."),
  play: NameSource.optional().describe("The animation that the game shows."),
  for: expression("Seconds of performing."),
  within: expression("Stops this far short."),
  chase: expression("Follows a moving target until it is `within` reach."),
  follow: expression("Keeps up with someone, `within` a distance, until it is stopped."),
  partial: z.boolean().optional().describe("With no way to its place, `goTo` goes as near as it can."),
  flee: expression("Moves away from a place."),
  until: expression("How far `flee` gets before it succeeds."),
  sit: expression("Walks to a free seat, sits and gets up."),
  pickUp: expression("Walks to an item and carries it."),
  dropOff: expression("Puts down a carried item."),
  at: expression(
    "Where `dropOff` puts its item, the target of an `offer`, where a `noise` is made, where a `fact` happens, or where `travel` arrives.",
  ),
  route: expression("Walks through these places in turn."),
  wait: expression("Stands for this many seconds."),
  waitForService: expression("Stands in a service point's queue until served."),
  idle: expression("Idles for this many seconds."),
  join: expression("Walks to a gathering, waits for enough members and takes part."),
  order: name("Asks the game to perform this and report back."),
  task: name("Runs a task registered in TypeScript."),
  travel: expression("Leaves for the scene of this id, and arrives `at` a place there."),
  speed: expression("Tiles a second, for this action's walk."),
  posture: Posture.optional().describe("Replaces the action's own posture."),
  graceful: expression("Seconds that the action gets to end by itself when told to stop; true is 5."),
});

type ListKey = "sequence" | "fallback" | "select" | "all" | "any" | "race" | "scored" | "random" | "finally";
type ChildKey = "forever" | "do" | "invert" | "succeed";

export interface NodeObject
  extends z.infer<typeof Leaves>,
    Partial<Record<ListKey, Node[]>>,
    Partial<Record<ChildKey, Node>> {
  plug?: Record<string, Node>;
  choices?: Choice[];
}
export interface Choice<Tree = Node> {
  id: string;
  text: Text;
  when?: Json;
  do?: Tree;
}
export type NodeKey = keyof NodeObject;
export type Node = NodeObject | Node[];

export const Node: z.ZodType<Node, Node> = z
  .lazy(() => z.union([NodeObject, z.array(Node)]))
  .meta({ id: "Node", description: "A behaviour tree. A list is a sequence." });

export const Nodes = z.array(Node);

const list = (description: string) => Nodes.optional().describe(description);
const child = (description: string) => Node.optional().describe(description);

const Choice = z.strictObject({
  id: Name,
  text: Text,
  when: expression("It is on offer only if this holds as the question is put."),
  do: child("Runs if it is chosen."),
});

export const NodeObject = Leaves.extend({
  sequence: list("Children in order until one fails."),
  fallback: list("Children in order until one succeeds."),
  select: list("The first child whose guard passes, read again each tick."),
  all: list("Children side by side until one fails."),
  any: list("Children side by side until one succeeds."),
  race: list("Children side by side until one ends."),
  scored: list("A fallback ordered by each child's `score`."),
  random: list("A fallback ordered by lot, with each child's `weight`."),
  finally: list("Instant nodes that run however this node ends."),
  forever: child("Restarts its child after any ending."),
  do: child("The child of `repeat`, `retry` or `each`."),
  invert: child("Flips its child's result."),
  succeed: child("Succeeds whatever its child does."),
  plug: named(Node).optional().describe("Fills sockets."),
  choices: z.array(Choice).max(LIMITS.texts).optional().describe("The answers to `ask`."),
});

/** Instant nodes for each signal. */
export const Handlers = named(Nodes);

export const Tree = z.union([z.strictObject({ params: named(Expression).default({}), root: Node }), Node]);
export type Tree = z.infer<typeof Tree>;
