import type { Choice, NodeObject } from "../../schemas/node.ts";

declare const uses: unique symbol;

type ListKey = "sequence" | "fallback" | "select" | "all" | "any" | "race" | "scored" | "random" | "finally";
type ChildKey = "forever" | "do" | "invert" | "succeed";

/**
 * A node whose type lists the names that it uses, such as `"key coins" | "kind Alarm"`, so that `defineWorld` can check
 * them against the names that the world declares. The list exists only for the compiler.
 */
export interface Using<Names>
  extends Omit<NodeObject, ListKey | ChildKey | "plug" | "choices">,
    Partial<Record<ListKey, NodeUsing<Names>[]>>,
    Partial<Record<ChildKey, NodeUsing<Names>>> {
  plug?: Record<string, NodeUsing<Names>>;
  choices?: Choice<NodeUsing<Names>>[];
  readonly [uses]?: Names;
}

export type NodeUsing<Names> = Using<Names> | NodeUsing<Names>[];

/** A name that is only known at run time is left for the loader to check. */
export type Use<What extends string, Name> = string extends Name ? never : `${What} ${Name & string}`;

type Root<Path> = Path extends `${infer Head}.${string}`
  ? Root<Head>
  : Path extends `${infer Head}[${string}`
    ? Head
    : Path;

/** The name that a write to `Path` uses. `baker.mood` may be another agent's key, so the loader checks that form. */
export type KeyUse<Path> = Path extends `shared.${infer Rest}`
  ? Use<"shared key", Root<Rest>>
  : Path extends `relations[${string}].${infer Rest}`
    ? Use<"relation key", Root<Rest>>
    : Path extends `needs.${infer Need}`
      ? Use<"need", Need>
      : Path extends `${infer Head}[${string}`
        ? KeyUse<Head>
        : Path extends `${string}.${string}`
          ? never
          : Use<"key", Path>;
