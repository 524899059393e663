import type { Json } from "../../schemas/common.ts";
import type { NodeObject } from "../../schemas/node.ts";
import type { KeyUse, NodeUsing, Use, Using } from "./uses.ts";

type Key = keyof NodeObject;
type Modifier = "name" | "when" | "cooldown" | "timeout" | "commit" | "score" | "weight";
type ActionKey = "play" | "look" | "speed" | "posture" | "graceful";

/** The modifiers, and the keys that one kind takes. */
type Options<Takes extends Key, Names> = Pick<NodeObject, Takes | Modifier> & { finally?: Iterable<NodeUsing<Names>> };

function build<Names>(own: object, options: Options<never, unknown> = {}): Using<Names> {
  const keys = { ...own, ...options, finally: options.finally && [...options.finally] };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
}

const composite =
  <Takes extends Key = never>(kind: Key) =>
  <A extends string = never, B extends string = never>(children: Iterable<NodeUsing<A>>, options?: Options<Takes, B>) =>
    build<NoInfer<A | B>>({ [kind]: [...children] }, options);

const decorator =
  (kind: Key) =>
  <A extends string = never, B extends string = never>(child: NodeUsing<A>, options?: Options<never, B>) =>
    build<NoInfer<A | B>>({ [kind]: child }, options);

const loop =
  (kind: Key) =>
  <A extends string = never, B extends string = never>(times: Json, child: NodeUsing<A>, options?: Options<never, B>) =>
    build<NoInfer<A | B>>({ [kind]: times, do: child }, options);

const leaf =
  <Takes extends Key = never, Value = Json>(kind: Key) =>
  <A extends string = never>(value: Value, options?: Options<Takes, A>) =>
    build<NoInfer<A>>({ [kind]: value }, options);

const flag =
  (kind: Key) =>
  <A extends string = never>(options?: Options<never, A>) =>
    build<NoInfer<A>>({ [kind]: true }, options);

/** Its value is a name that the world declares. */
const reference =
  <What extends string, Takes extends Key>(kind: Key) =>
  <Name extends string, A extends string = never>(name: Name, options?: Options<Takes, A>) =>
    build<NoInfer<Use<What, Name> | A>>({ [kind]: name }, options);

interface Write {
  <A extends string = never>(
    values: Record<string, Json>,
    options: Options<never, A> & { of: Json },
  ): Using<NoInfer<A>>;
  <Path extends string, A extends string = never>(
    values: Record<Path, Json>,
    options?: Options<never, A>,
  ): Using<NoInfer<KeyUse<Path> | A>>;
}

const write = (kind: Key) => leaf<"of">(kind) as Write;

/** A builder for each kind of node. Each gives the plain object that YAML would, and docs/trees.md gives its rule. */
export const node = {
  /** Children in order until one fails. */
  sequence: composite<"abort" | "resume">("sequence"),
  /** Children in order until one succeeds. */
  fallback: composite<"abort">("fallback"),
  /** The first child whose guard passes, read again each tick. */
  select: composite("select"),
  /** Children side by side until one fails. */
  all: composite("all"),
  /** Children side by side until one succeeds. */
  any: composite("any"),
  /** Children side by side until one ends. */
  race: composite("race"),
  /** A fallback ordered by each child's `score`. */
  scored: composite("scored"),
  /** A fallback ordered by lot, with each child's `weight`. */
  random: composite("random"),

  forever: decorator("forever"),
  invert: decorator("invert"),
  succeed: decorator("succeed"),
  repeat: loop("repeat"),
  retry: loop("retry"),

  /** Puts in a tree from `trees`. A function that returns a node does the same. */
  use: reference<"tree", "with">("use"),
  socket: leaf<never, string>("socket"),
  useSlot: leaf<"speed" | "play">("useSlot"),
  achieve: leaf("achieve"),

  check: leaf("check"),
  chance: leaf("chance"),
  set: write("set"),
  add: write("add"),
  remove: write("remove"),
  reset: <Name extends string = never, A extends string = never>(
    keys: "all" | Name[],
    options?: Options<never, A> & { except?: Name[] },
  ) => build<NoInfer<Use<"key", Name> | A>>({ reset: keys }, options),
  spawn: leaf<never, Record<string, Json>>("spawn"),
  despawn: leaf("despawn"),
  offer: reference<"kind", "to" | "at" | "data">("offer"),
  emit: leaf<"data", string>("emit"),
  signal: leaf<"data" | "to", string>("signal"),
  noise: leaf<"at">("noise"),
  plug: <A extends string = never, B extends string = never>(
    sockets: Record<string, NodeUsing<A>>,
    options?: Options<never, B>,
  ) => build<NoInfer<A | B>>({ plug: sockets }, options),
  unplug: leaf<never, string>("unplug"),
  elect: flag("elect"),
  invoke: flag("invoke"),

  goTo: leaf<ActionKey | "for" | "within">("goTo"),
  play: leaf<Exclude<ActionKey, "play"> | "for", string>("play"),
  look: leaf<Exclude<ActionKey, "look"> | "for">("look"),
  route: leaf<ActionKey>("route"),
  chase: leaf<ActionKey | "within">("chase"),
  flee: leaf<ActionKey | "until">("flee"),
  sit: leaf<ActionKey | "for">("sit"),
  pickUp: leaf<ActionKey | "for" | "within">("pickUp"),
  dropOff: leaf<ActionKey | "for" | "within" | "at">("dropOff"),
  wait: leaf<ActionKey>("wait"),
  waitForService: leaf<ActionKey | "data">("waitForService"),
  idle: leaf<ActionKey>("idle"),
  join: leaf<ActionKey | "for" | "within">("join"),
  order: leaf<ActionKey | "with", string>("order"),
  task: leaf<ActionKey | "with", string>("task"),
  travel: leaf<"at">("travel"),
};
