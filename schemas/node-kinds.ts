/** The kinds of node, as plain data. The compiler, the builders and the inspector's page, which has no zod, read it. */
import type { JsonObject } from "./common.ts";
import type { NodeKey, NodeObject } from "./node.ts";

export type NodeFamily = "composite" | "decorator" | "action" | "instant";

export interface NodeKindInfo {
  readonly family: NodeFamily;
  /** The keys that may go with the kind's own key, besides the modifiers. */
  readonly takes: readonly NodeKey[];
  /** What the editor inserts as a new node of this kind. */
  readonly blank: JsonObject;
  /** The key makes a node only when no other kind's key does: `play` alone is an action, but `sit` may have a `play`. */
  readonly yields?: boolean;
}

/** The keys that any node may have. */
export const MODIFIERS = ["name", "when", "cooldown", "timeout", "finally", "commit", "score", "weight"] as const;

const kindsOf =
  <Common extends NodeKey = never>(family: NodeFamily, ...common: Common[]) =>
  <Own extends NodeKey = never>(blank: NodeObject & JsonObject, ...own: Own[]) => ({
    family,
    blank,
    takes: [...common, ...own] as readonly NoInfer<Common | Own>[],
  });

const composite = kindsOf("composite");
const decorator = kindsOf("decorator");
const instant = kindsOf("instant");
const action = kindsOf("action", "play", "look", "speed", "posture", "graceful");

const KINDS = {
  sequence: composite({ sequence: [] }, "abort", "resume"),
  fallback: composite({ fallback: [] }, "abort"),
  select: composite({ select: [] }),
  all: composite({ all: [] }),
  any: composite({ any: [] }),
  race: composite({ race: [] }),
  scored: composite({ scored: [] }),
  random: composite({ random: [] }),

  forever: decorator({ forever: [] }),
  repeat: decorator({ repeat: 2, do: [] }, "do"),
  retry: decorator({ retry: 2, do: [] }, "do"),
  invert: decorator({ invert: [] }),
  succeed: decorator({ succeed: [] }),
  each: decorator({ each: [], as: "item", do: [] }, "as", "do"),
  use: decorator({ use: "" }, "with"),
  socket: decorator({ socket: "extra" }),
  useSlot: decorator({ useSlot: "" }, "speed", "play"),
  achieve: decorator({ achieve: "" }),

  goTo: action({ goTo: [0, 0] }, "for", "within", "partial"),
  play: { ...action({ play: "wave", for: 1 }, "for"), yields: true },
  look: { ...action({ look: [0, 0] }, "for"), yields: true },
  for: { ...action({ for: 1 }, "for"), yields: true },
  chase: action({ chase: "" }, "within"),
  follow: action({ follow: "" }, "within"),
  flee: action({ flee: "" }, "until"),
  sit: action({ sit: "" }, "for"),
  pickUp: action({ pickUp: "" }, "for", "within"),
  dropOff: action({ dropOff: "" }, "for", "within", "at"),
  route: action({ route: [] }, "resume"),
  wait: action({ wait: 1 }),
  waitForService: action({ waitForService: "" }, "data"),
  idle: action({ idle: 1 }),
  join: action({ join: "" }, "for", "within"),
  order: action({ order: "say" }, "with"),
  task: action({ task: "" }, "with"),
  ask: kindsOf("action")(
    { ask: "", choices: [{ id: "bye", text: "Goodbye." }] },
    "to",
    "choices",
    "play",
    "look",
    "posture",
  ),
  talk: kindsOf("action")({ talk: "" }, "invite", "lines", "for", "within", "speed", "play", "posture"),
  travel: kindsOf("action")({ travel: "" }, "at"),

  check: instant({ check: true }),
  chance: instant({ chance: 0.5 }),
  set: instant({ set: {} }, "of"),
  add: instant({ add: {} }, "of"),
  remove: instant({ remove: {} }, "of"),
  reset: instant({ reset: "all" }, "except"),
  addTag: instant({ addTag: "wanted" }, "of"),
  removeTag: instant({ removeTag: "wanted" }, "of"),
  setFaction: instant({ setFaction: "outlaws" }, "of"),
  spawn: instant({ spawn: {} }),
  despawn: instant({ despawn: "" }),
  teleport: instant({ teleport: "" }),
  offer: instant({ offer: "" }, "to", "at", "data"),
  emit: instant({ emit: "happened" }, "data"),
  signal: instant({ signal: "alarm" }, "data", "to"),
  noise: instant({ noise: 1 }, "at"),
  fact: instant({ fact: "" }, "about", "at", "to", "data"),
  tell: instant({ tell: "" }),
  forget: instant({ forget: "" }, "about"),
  say: instant({ say: "" }, "to", "private"),
  plug: instant({ plug: {} }),
  unplug: instant({ unplug: "extra" }),
  elect: instant({ elect: true }),
  invoke: instant({ invoke: true }),
} satisfies Partial<Record<NodeKey, NodeKindInfo>>;

export type NodeKindName = keyof typeof KINDS;
export type Modifier = (typeof MODIFIERS)[number];
export type KeyTakenBy<Kind extends NodeKindName> = (typeof KINDS)[Kind]["takes"][number];

/** `each` is expanded at load, so it has no logic and no builder. */
export type RunnableKind = Exclude<NodeKindName, "each">;

/** Keys of the schema that are no kind and that no kind takes. While there is one, `NODE_KINDS` does not compile. */
type UnlistedKey = Exclude<NodeKey, NodeKindName | KeyTakenBy<NodeKindName> | Modifier>;

export const NODE_KINDS: Readonly<Record<NodeKindName | UnlistedKey, NodeKindInfo>> = KINDS;
export const KIND_NAMES = Object.keys(KINDS) as NodeKindName[];

/** The kinds that these keys name. A valid node's keys name exactly one. */
export function kindsNamedBy(keys: readonly string[]): NodeKindName[] {
  const named = KIND_NAMES.filter((kind) => keys.includes(kind));
  const firm = named.filter((kind) => !NODE_KINDS[kind].yields);
  return firm.length > 0 ? firm : named.slice(0, 1);
}
