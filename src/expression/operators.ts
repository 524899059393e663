import type { Json } from "../../schemas/common.ts";
import { equal, isObject, own, show } from "../core/value.ts";
import { asData, asNumber, expected, finite } from "./convert.ts";
import { folded, Mistake, problemWithName, type Term, truthOf } from "./term.ts";

export const asScalar = (value: Json) =>
  typeof value === "object" && value !== null ? expected("text", value) : value;

const ARITHMETIC: Record<string, (a: Json, b: Json) => Json> = {
  "+": (a, b) =>
    typeof a === "string" || typeof b === "string"
      ? asData(`${asScalar(a)}${asScalar(b)}`)
      : finite(asNumber(a) + asNumber(b)),
  "-": (a, b) => finite(asNumber(a) - asNumber(b)),
  "*": (a, b) => finite(asNumber(a) * asNumber(b)),
  "/": (a, b) => finite(asNumber(a) / asNumber(b)),
  "%": (a, b) => finite(asNumber(a) % asNumber(b)),
};

/** Gives NaN if either side is null, which makes `<`, `<=`, `>` and `>=` all false. */
export function order(a: Json, b: Json): number {
  if (a === null || b === null) return Number.NaN;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : Number(a > b);
  return asNumber(a) - asNumber(b);
}

const COMPARISONS: Record<string, (a: Json, b: Json) => boolean> = {
  "==": equal,
  "===": equal,
  "!=": (a, b) => !equal(a, b),
  "!==": (a, b) => !equal(a, b),
  "<": (a, b) => order(a, b) < 0,
  "<=": (a, b) => order(a, b) <= 0,
  ">": (a, b) => order(a, b) > 0,
  ">=": (a, b) => order(a, b) >= 0,
};

const unknownOperator = (operator: string) =>
  new Mistake(`no operator ${operator}; use ! - + * / % < <= > >= == != && || ?? or ?:`);

export function unary<S>(operator: string, term: Term<S>): Term<S> {
  const { evaluate } = term;
  const truth = truthOf(term);
  if (operator === "!") return folded([term], (scope) => !truth(scope));
  if (operator === "-") return folded([term], (scope) => 0 - asNumber(evaluate(scope)));
  if (operator === "+") return folded([term], (scope) => asNumber(evaluate(scope)));
  throw unknownOperator(operator);
}

export function binary<S>(operator: string, left: Term<S>, right: Term<S>): Term<S> {
  const [a, b] = [left.evaluate, right.evaluate];
  if (operator === "&&" || operator === "||") return logical(operator, left, right);
  if (operator === "??") return folded([left, right], (scope) => a(scope) ?? b(scope));
  const compare = COMPARISONS[operator];
  if (compare)
    for (const [term, other] of [
      [left, right],
      [right, left],
    ] as const)
      checkComparable(term, other);
  if (compare && left.drift) return driftComparison(left, right, compare);
  if (compare && right.drift) return driftComparison(right, left, (x, y) => compare(y, x));
  const { constant: known } = right;
  // A fast path for the commonest condition: equality with a constant scalar.
  if (operator === "==" && known !== undefined && typeof known !== "object")
    return folded([left], (scope) => a(scope) === known);
  const apply = compare ?? ARITHMETIC[operator];
  if (!apply) throw unknownOperator(operator);
  return folded([left, right], (scope) => apply(a(scope), b(scope)));
}

function logical<S>(operator: "&&" | "||", left: Term<S>, right: Term<S>): Term<S> {
  const join = (a: (scope: S) => Json, b: (scope: S) => Json) =>
    operator === "&&" ? (scope: S) => a(scope) && b(scope) : (scope: S) => a(scope) || b(scope);
  const term = folded([left, right], join(operator === "&&" ? truthOf(left) : left.evaluate, right.evaluate));
  return left.truth || right.truth ? { ...term, truth: join(truthOf(left), truthOf(right)) } : term;
}

function checkComparable<S>({ oneOf }: Term<S>, { constant }: Term<S>): void {
  const problem = oneOf && problemWithName(oneOf, constant);
  if (problem) throw new Mistake(problem);
}

/** Compares a steadily changing number, such as `hour`, and lets the agent sleep until the number crosses the bound. */
function driftComparison<S>(
  drifting: Term<S>,
  other: Term<S>,
  compare: (drifting: Json, other: Json) => boolean,
): Term<S> {
  if (typeof other.constant === "string")
    expected("a number to compare with, such as 9.5 for half past nine", other.constant);
  return {
    evaluate(scope) {
      const bound = other.evaluate(scope);
      const value = typeof bound === "number" ? drifting.drift?.against(scope, bound) : undefined;
      return compare(value ?? drifting.evaluate(scope), bound);
    },
  };
}

export function asKey(key: Json): string {
  return typeof key === "string" || typeof key === "number" ? String(key) : expected("a key (text or a number)", key);
}

/** A member of a list or an object; null if it has none of that name. */
export function member(value: Json, key: Json): Json {
  if (isObject(value)) return own(value, asKey(key)) ?? null;
  if (!Array.isArray(value)) {
    throw new Mistake(`cannot read ${show(key)} of ${show(value)}; write ?. where there may be nothing to read`);
  }
  if (key === "length") return value.length;
  return typeof key === "number" ? (value[key] ?? null) : null;
}

/** A copy of `value` with the member at `keys` replaced. Missing objects along the path are created. */
export function withMember(value: Json, keys: readonly Json[], leaf: Json): Json {
  const [key, ...rest] = keys;
  if (key === undefined) return leaf;
  const holder = value ?? {};
  if (isObject(holder)) return { ...holder, [asKey(key)]: withMember(member(holder, key), rest, leaf) };
  if (!Array.isArray(holder)) throw new Mistake(`cannot write ${show(key)} of ${show(holder)}`);
  if (typeof key !== "number" || !Number.isInteger(key) || key < 0 || key > holder.length) {
    return expected(`a list index from 0 to ${holder.length}`, key);
  }
  return holder.toSpliced(key, 1, withMember(member(holder, key), rest, leaf));
}
