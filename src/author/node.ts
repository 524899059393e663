import type { Json } from "../../schemas/common.ts";
import type { Choice, NodeObject } from "../../schemas/node.ts";
import type { KeyTakenBy, Modifier, RunnableKind } from "../../schemas/node-kinds.ts";
import type { KeyUse, NodeUsing, Use, Using } from "./uses.ts";

type Modifiers<Names> = Pick<NodeObject, Exclude<Modifier, "finally">> & { finally?: Iterable<NodeUsing<Names>> };

/** The modifiers, and the keys that the kind takes and that are not the builder's own arguments. */
type Options<Kind extends RunnableKind, Names> = Pick<NodeObject, Exclude<KeyTakenBy<Kind>, Kind | "do">> &
  Modifiers<Names>;

function build<Names>(own: object, options: Modifiers<unknown> = {}): Using<Names> {
  const keys = { ...own, ...options, finally: options.finally && [...options.finally] };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
}

const composite =
  <Kind extends RunnableKind>(kind: Kind) =>
  <A extends string = never, B extends string = never>(children: Iterable<NodeUsing<A>>, options?: Options<Kind, B>) =>
    build<NoInfer<A | B>>({ [kind]: [...children] }, options);

const decorator =
  (kind: RunnableKind) =>
  <A extends string = never, B extends string = never>(child: NodeUsing<A>, options?: Modifiers<B>) =>
    build<NoInfer<A | B>>({ [kind]: child }, options);

const loop =
  (kind: RunnableKind) =>
  <A extends string = never, B extends string = never>(times: Json, child: NodeUsing<A>, options?: Modifiers<B>) =>
    build<NoInfer<A | B>>({ [kind]: times, do: child }, options);

/** A name or a table where the schema asks for one; otherwise an expression. */
type ValueOf<Kind extends RunnableKind> = Exclude<NodeObject[Kind], undefined>;

const leaf =
  <Kind extends RunnableKind>(kind: Kind) =>
  <A extends string = never>(value: ValueOf<Kind>, options?: Options<Kind, A>) =>
    build<NoInfer<A>>({ [kind]: value }, options);

const flag =
  (kind: RunnableKind) =>
  <A extends string = never>(options?: Modifiers<A>) =>
    build<NoInfer<A>>({ [kind]: true }, options);

/** Its value is a name that the world declares. */
const reference =
  <What extends string, Kind extends RunnableKind>(_what: What, kind: Kind) =>
  <Name extends string, A extends string = never>(name: Name, options?: Options<Kind, A>) =>
    build<NoInfer<Use<What, Name> | A>>({ [kind]: name }, options);

interface Write {
  <A extends string = never>(values: Record<string, Json>, options: Modifiers<A> & { of: Json }): Using<NoInfer<A>>;
  <Path extends string, A extends string = never>(
    values: Record<Path, Json>,
    options?: Modifiers<A>,
  ): Using<NoInfer<KeyUse<Path> | A>>;
}

const write = (kind: "set" | "add" | "remove") => leaf(kind) as Write;

/**
 * A builder for each kind of node. Each gives the plain object that YAML would, and docs/trees.md gives its rule.
 * A bare `for` has none, since it is a `wait` with another posture.
 */
export const node = {
  /** Children in order until one fails. */
  sequence: composite("sequence"),
  /** Children in order until one succeeds. */
  fallback: composite("fallback"),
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
  use: reference("tree", "use"),
  socket: leaf("socket"),
  useSlot: leaf("useSlot"),
  achieve: leaf("achieve"),

  check: leaf("check"),
  chance: leaf("chance"),
  set: write("set"),
  add: write("add"),
  remove: write("remove"),
  reset: <Name extends string = never, A extends string = never>(
    keys: "all" | Name[],
    options?: Modifiers<A> & { except?: Name[] },
  ) => build<NoInfer<Use<"key", Name> | A>>({ reset: keys }, options),
  addTag: leaf("addTag"),
  removeTag: leaf("removeTag"),
  setFaction: leaf("setFaction"),
  spawn: leaf("spawn"),
  despawn: leaf("despawn"),
  teleport: leaf("teleport"),
  offer: reference("kind", "offer"),
  emit: leaf("emit"),
  signal: leaf("signal"),
  noise: leaf("noise"),
  fact: reference("fact", "fact"),
  tell: leaf("tell"),
  forget: reference("fact", "forget"),
  say: reference("line", "say"),
  plug: <A extends string = never, B extends string = never>(
    sockets: Record<string, NodeUsing<A>>,
    options?: Modifiers<B>,
  ) => build<NoInfer<A | B>>({ plug: sockets }, options),
  unplug: leaf("unplug"),
  elect: flag("elect"),
  invoke: flag("invoke"),

  goTo: leaf("goTo"),
  play: leaf("play"),
  look: leaf("look"),
  route: leaf("route"),
  chase: leaf("chase"),
  follow: leaf("follow"),
  flee: leaf("flee"),
  sit: leaf("sit"),
  pickUp: leaf("pickUp"),
  dropOff: leaf("dropOff"),
  wait: leaf("wait"),
  waitForService: leaf("waitForService"),
  idle: leaf("idle"),
  join: leaf("join"),
  order: leaf("order"),
  task: leaf("task"),
  travel: leaf("travel"),
  ask: <Name extends string, A extends string = never, B extends string = never>(
    line: Name,
    choices: Choice<NodeUsing<A>>[],
    options?: Omit<Options<"ask", B>, "choices">,
  ) => build<NoInfer<Use<"line", Name> | A | B>>({ ask: line, choices }, options),
  talk: <Kind extends string = never, Line extends string = never, A extends string = never>(
    partner: Json,
    options?: Omit<Options<"talk", A>, "invite" | "lines"> & { invite?: Kind; lines?: Line[] },
  ) => build<NoInfer<Use<"kind", Kind> | Use<"line", Line> | A>>({ talk: partner }, options),
} satisfies Record<Exclude<RunnableKind, "for">, unknown>;
