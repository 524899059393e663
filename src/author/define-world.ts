import type { z } from "zod";
import type { Json } from "../../schemas/common.ts";
import type { World } from "../../schemas/world.ts";
import type { NodeUsing } from "./uses.ts";

/** A world as it is written, before defaults are filled in. */
export type WorldDocument = z.input<typeof World>;

/** The names that one world declares. */
type Declared = Record<
  | "kind"
  | "key"
  | "shared key"
  | "job"
  | "schedule"
  | "need"
  | "archetype"
  | "tree"
  | "mapping"
  | "relation key"
  | "fact"
  | "line"
  | "map",
  string
>;

type Usable<D extends Declared> = { [What in keyof Declared]: `${What} ${D[What]}` }[keyof Declared];
type Tree<D extends Declared> = NodeUsing<Usable<D>>;
type Trees<D extends Declared> = Record<string, Tree<D>>;

type Section<K extends keyof WorldDocument> = NonNullable<WorldDocument[K]>;
type Entry<T> = NonNullable<T> extends (infer Item)[] ? Item : NonNullable<T>[keyof NonNullable<T>];
type With<T, Narrowed> = Omit<T, keyof Narrowed> & Narrowed;
type Some<Name extends string, Value> = { [N in Name]?: Value };

type On<D extends Declared> = D["kind"] | D["kind"][];
type Run<D extends Declared, T> = With<T, { on?: On<D>; steps: Tree<D>[] }>;
type Hooks<D extends Declared> = { activate?: Tree<D>[]; deactivate?: Tree<D>[]; on?: Record<string, Tree<D>[]> };

type Job<D extends Declared, T extends Entry<Section<"jobs">> = Entry<Section<"jobs">>> = With<
  T,
  Hooks<D> & { duties?: Run<D, Entry<T["duties"]>>[]; offShift?: Tree<D>[] }
>;

type Need<D extends Declared, T extends Entry<Section<"needs">> = Entry<Section<"needs">>> = With<
  T,
  Hooks<D> & { methods?: Run<D, Entry<T["methods"]>>[] }
>;

/** An archetype's `behaviours` are not narrowed, since they may be registered in TypeScript. */
type Archetype<D extends Declared> = With<
  Entry<Section<"archetypes">>,
  Pick<Hooks<D>, "on"> & {
    extends?: D["archetype"];
    job?: D["job"];
    schedule?: D["schedule"];
    assign?: Some<D["key"], string>;
    needs?: D["need"][];
    mappings?: D["mapping"][];
    blackboard?: Some<D["key"], Json>;
    sockets?: Trees<D>;
  }
>;

type Agent<D extends Declared> = With<
  Entry<Section<"agents">>,
  {
    archetype: D["archetype"];
    map?: D["map"];
    job?: D["job"] | null;
    schedule?: D["schedule"] | null;
    blackboard?: Some<D["key"], Json>;
    needs?: Some<D["need"], number>;
    sockets?: Trees<D>;
  }
>;

type Entity<D extends Declared, T extends Entry<Section<"entities">> = Entry<Section<"entities">>> = With<
  T,
  {
    map?: D["map"];
    interestSpot?: With<NonNullable<T["interestSpot"]>, { kind: D["kind"] }>;
    servicePoint?: With<NonNullable<T["servicePoint"]>, { kind: D["kind"] }>;
    slots?: With<Entry<T["slots"]>, { do: Tree<D> }>[];
  }
>;

type Declarations =
  | "interrupts"
  | "blackboard"
  | "shared"
  | "jobs"
  | "schedules"
  | "needs"
  | "archetypes"
  | "trees"
  | "mappings"
  | "relations"
  | "facts"
  | "lines"
  | "maps";

/** The sections that use names and declare none. */
type Mentions<D extends Declared> = With<
  Omit<WorldDocument, Declarations>,
  {
    behaviours?: Record<string, With<Entry<Section<"behaviours">>, Hooks<D> & { steps?: Tree<D>[] }>>;
    reactions?: With<Entry<Section<"reactions">>, { on: On<D>; steps: Tree<D>[] }>[];
    rules?: With<Entry<Section<"rules">>, { do: Tree<D>[] }>[];
    entities?: Entity<D>[];
    agents?: Agent<D>[];
  }
>;

/** Returns the world unchanged. A misspelt key, or a name that the world does not declare, is a compile error. */
export function defineWorld<
  Kind extends string = never,
  Key extends string = never,
  Shared extends string = never,
  JobName extends string = never,
  NeedName extends string = never,
  ArchetypeName extends string = never,
  TreeName extends string = never,
  Mapping extends string = never,
  ScheduleName extends string = never,
  Relation extends string = never,
  Fact extends string = never,
  Line extends string = never,
  MapName extends string = never,
  D extends Declared = {
    kind: Kind;
    key: Key;
    "shared key": Shared;
    job: JobName;
    schedule: ScheduleName;
    need: NeedName;
    archetype: ArchetypeName;
    tree: TreeName;
    mapping: Mapping;
    // A world may have a blackboard key that is called `relations`.
    "relation key": "relations" extends Key ? string : Relation;
    fact: Fact;
    line: Line;
    map: MapName;
  },
>(
  world: Mentions<NoInfer<D>> & {
    interrupts?: With<Section<"interrupts">, { kinds?: Record<Kind, Entry<Section<"interrupts">["kinds"]>> }>;
    blackboard?: Record<Key, Json>;
    shared?: Record<Shared, Json>;
    relations?: Record<Relation, Json>;
    facts?: Record<Fact, Entry<Section<"facts">>>;
    lines?: Record<Line, Entry<Section<"lines">>>;
    maps?: Record<MapName, With<Entry<Section<"maps">>, { like?: NoInfer<MapName> }>>;
    jobs?: Record<JobName, Job<NoInfer<D>>>;
    schedules?: Record<ScheduleName, With<Entry<Entry<Section<"schedules">>>, { steps?: Tree<NoInfer<D>>[] }>[]>;
    needs?: Record<NeedName, Need<NoInfer<D>>>;
    archetypes?: Record<ArchetypeName, Archetype<NoInfer<D>>>;
    trees?: Record<TreeName, Entry<Section<"trees">>>;
    mappings?: Record<Mapping, With<Entry<Section<"mappings">>, { do?: Tree<NoInfer<D>> }>>;
  },
): WorldDocument {
  return world as WorldDocument;
}
