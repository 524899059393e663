import type { Json } from "../../schemas/common.ts";
import { quote, unknownName } from "../core/suggest.ts";

/** An expression cannot be compiled or evaluated. The caller adds the expression's place in the world. */
export class Mistake extends Error {}

/** A compiled expression, or a part of one, to be evaluated in a scope `S`. */
export interface Term<S> {
  readonly evaluate: (scope: S) => Json;
  /** The term's value, if that is known at load. */
  readonly constant?: Json;
  readonly drift?: Drift<S>;
  /** Like `evaluate`, for a reader that cares only whether the value is truthy, and so can sleep for longer. */
  readonly truth?: (scope: S) => Json;
  /** The only texts that the term can give, so that a comparison with another is refused. */
  readonly oneOf?: NameSet;
  /** The term names one of these things of the world, so that a comparison with another name gets a warning. */
  readonly refersTo?: NameSet;
}

/** The names of one kind of thing, such as weekdays. */
export interface NameSet {
  readonly what: string;
  readonly names: readonly string[];
  /** Reads another spelling of a name, such as "Friday". */
  meant?(written: string): string | undefined;
}

/** Says that a text is not one of the names, and what was probably meant. */
export function problemWithName({ what, names, meant }: NameSet, written: Json | undefined): string | undefined {
  if (typeof written !== "string" || names.includes(written)) return undefined;
  const name = meant?.(written);
  return name ? `no ${what} ${quote(written)}; did you mean ${quote(name)}?` : unknownName(what, written, names);
}

/** A number that changes linearly with time. The time at which it crosses a bound is computed, not polled for. */
export interface Drift<S> {
  /** Gives the current value, and asks for the agent to be woken when the value crosses `bound`. */
  against(scope: S, bound: number): number;
}

/** The names and functions that an expression may use. */
export interface Vocabulary<S> {
  name(name: string): Term<S>;
  /** Compiles a dotted name such as `shared.raining`. Undefined means ordinary member access. */
  dotted(parts: readonly string[]): Term<S> | undefined;
  /** Compiles a name with computed keys, such as `relations[id].trust`. Undefined means ordinary member access. */
  indexed(root: string, keys: readonly (() => Term<S>)[]): Term<S> | undefined;
  /** Arguments are compiled on demand, so that a function may bring a name into scope for one of them. */
  call(name: string, args: readonly (() => Term<S>)[]): Term<S>;
  /** Hears of each test for equality, once each way round, so that it can warn of one that never holds. */
  compared?(term: Term<S>, other: Term<S>): void;
  /** Compiles `id.key`, which reads a key of the agent or entity with that id. */
  memberOf(id: Term<S>, key: Term<S>): (scope: S, id: string, key: string) => Json;
}

export const constant = <S>(value: Json): Term<S> => ({ evaluate: () => value, constant: value });

export const truthOf = <S>({ truth, evaluate }: Term<S>): ((scope: S) => Json) => truth ?? evaluate;

/** Constant folding: evaluates a pure term at load if its parts are constant. An error is left for run time. */
export function folded<S>(parts: readonly Term<S>[], evaluate: (scope: S) => Json): Term<S> {
  if (parts.some((part) => part.constant === undefined)) return { evaluate };
  try {
    return constant(evaluate(undefined as S));
  } catch (error) {
    if (error instanceof Mistake) return { evaluate };
    throw error;
  }
}
