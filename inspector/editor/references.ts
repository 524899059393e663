// Which parts of a world declare names, and which keys refer to them. Rename, suggestions and completion all read this.
import type { Json } from "../../schemas/common.ts";
import type { Renamed } from "../../schemas/renamed.ts";
import { entriesOf, type Keys, pathOf, valueAt } from "../text/data.ts";
import { idsIn } from "../world-facts.ts";
import { keyAsWritten } from "./as-written.ts";

export interface Namespace {
  /** The object whose keys are the names. Ids have none: each is the `id` of an entity or an agent. */
  declaredAt?: string[];
  /** The keys whose value is such a name, or a list of them. */
  namedBy: string[];
  /** The keys whose value is an object keyed by such names. */
  keying?: string[];
  /** What stands before such a name in an expression. It is empty for a name that stands bare. */
  prefix?: string[];
  /** The list of the world's `renamed` that carries over what a scene holds under such a name. */
  renamedIn?: keyof Renamed;
}

export const NAMESPACES = {
  ids: { namedBy: ["at", "goalItem", "staff", "marks", "portal"], prefix: [] },
  keys: {
    declaredAt: ["blackboard"],
    namedBy: ["public", "reset", "except"],
    keying: ["blackboard", "assign"],
    prefix: [],
    renamedIn: "keys",
  },
  shared: { declaredAt: ["shared"], namedBy: ["public"], prefix: ["shared"], renamedIn: "keys" },
  kinds: {
    declaredAt: ["interrupts", "kinds"],
    namedBy: ["on", "kind", "offer", "invite", "replaces"],
    prefix: ["interrupt", "count"],
    renamedIn: "kinds",
  },
  needs: { declaredAt: ["needs"], namedBy: ["needs"], keying: ["needs"], prefix: ["needs"], renamedIn: "needs" },
  jobs: { declaredAt: ["jobs"], namedBy: ["job"] },
  schedules: { declaredAt: ["schedules"], namedBy: ["schedule"] },
  behaviours: { declaredAt: ["behaviours"], namedBy: ["behaviours"] },
  trees: { declaredAt: ["trees"], namedBy: ["use"] },
  mappings: { declaredAt: ["mappings"], namedBy: ["mappings"] },
  actionTypes: { declaredAt: ["actionTypes"], namedBy: ["type"] },
  archetypes: { declaredAt: ["archetypes"], namedBy: ["archetype", "extends"], renamedIn: "archetypes" },
  relations: { declaredAt: ["relations"], namedBy: ["public"], prefix: ["relations"], renamedIn: "keys" },
  maps: { declaredAt: ["maps"], namedBy: ["map", "like"] },
  facts: { declaredAt: ["facts"], namedBy: ["fact", "forget"], renamedIn: "kinds" },
  lines: { declaredAt: ["lines"], namedBy: ["say", "ask", "lines"] },
  animations: { declaredAt: ["animations"], namedBy: ["play"] },
} satisfies Record<string, Namespace>;

export type NamespaceName = keyof typeof NAMESPACES;

const find = (test: (namespace: Namespace) => unknown) =>
  (Object.keys(NAMESPACES) as NamespaceName[]).find((name) => test(NAMESPACES[name]));

/** As this world spells them. */
const declaringKeys = (world: Json, { declaredAt }: Namespace) => declaredAt?.map((key) => keyAsWritten(world, key));

export function namesOf(world: Json, namespace: NamespaceName): string[] {
  const keys = declaringKeys(world, NAMESPACES[namespace]);
  return keys ? entriesOf(valueAt(world, keys)).map(([name]) => name) : idsIn(world);
}

/** The namespace of the name that is declared at `keys`, if one is. */
export function namespaceDeclaredAt(world: Json, keys: Keys): NamespaceName | undefined {
  const isBody = keys[0] === "entities" || keys[0] === "agents";
  if (isBody) return keys.at(-1) === "id" && keys.length <= 3 ? "ids" : undefined;
  return find((namespace) => pathOf(declaringKeys(world, namespace) ?? ["?"]) === pathOf(keys.slice(0, -1)));
}

export const namespaceNamedBy = (key: string) => find(({ namedBy }) => namedBy.includes(key));
