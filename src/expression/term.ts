import type { Json } from "../../schemas/common.ts";

/** Something that an author wrote cannot be compiled or worked out. The caller knows the place. */
export class Mistake extends Error {}

/** A compiled expression, or a part of one, to be worked out in a scope `S`. */
export interface Term<S> {
  readonly evaluate: (scope: S) => Json;
  /** Its value, if that is known at load. */
  readonly constant?: Json;
  readonly drift?: Drift<S>;
}

/** A number that moves steadily with time. Comparing it need not be polled: the crossing can be foreseen. */
export interface Drift<S> {
  /** Its value, noting only that the reader cares when it passes `bound`. */
  against(scope: S, bound: number): number;
}

/** The names and functions that an expression may use. */
export interface Vocabulary<S> {
  name(name: string): Term<S>;
  /** A dotted name such as `shared.raining`, if it is one. */
  dotted(parts: readonly string[]): Term<S> | undefined;
  /** Arguments are compiled on demand, so that a function may bring a name into scope for one of them. */
  call(name: string, args: readonly (() => Term<S>)[]): Term<S>;
  /** `id.key`. */
  memberOf(id: Term<S>, key: Term<S>): (scope: S, id: string, key: string) => Json;
}

export const constant = <S>(value: Json): Term<S> => ({ evaluate: () => value, constant: value });

/** Works a pure term out at load if its parts are known then. One that fails is left to fail where it is used. */
export function folded<S>(parts: readonly Term<S>[], evaluate: (scope: S) => Json): Term<S> {
  if (parts.some((part) => part.constant === undefined)) return { evaluate };
  try {
    return constant(evaluate(undefined as S));
  } catch (error) {
    if (error instanceof Mistake) return { evaluate };
    throw error;
  }
}
