import type { Property } from "@jsep-plugin/object";
import type jsep from "jsep";
import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { interned } from "../core/value.ts";
import { asData, finite } from "./convert.ts";
import { asKey, binary, member, unary } from "./operators.ts";
import { chainOf, dottedName, type Syntax, writtenKey } from "./parse.ts";
import { constant, folded, Mistake, type Term, truthOf, type Vocabulary } from "./term.ts";

/** Turns syntax into closures. It never uses `eval`. */
export function compile<S>(syntax: Syntax, vocabulary: Vocabulary<S>, depth = 0): Term<S> {
  if (depth > LIMITS.expressionDepth) {
    throw new Mistake(`the expression has more than ${LIMITS.expressionDepth} levels; split it up`);
  }
  const part = (inner: jsep.Expression | null) => {
    if (inner === null) throw new Mistake("a list has a gap between two commas");
    return compile(inner as Syntax, vocabulary, depth + 1);
  };
  switch (syntax.type) {
    case "Literal":
      if (typeof syntax.value === "string") return constant(interned(syntax.value));
      return constant(typeof syntax.value === "number" ? finite(syntax.value) : (syntax.value as Json));
    case "Identifier":
      return vocabulary.name(syntax.name);
    case "ArrayExpression":
      return list(syntax.elements.map(part));
    case "ObjectExpression":
      return record(Object.fromEntries(syntax.properties.map((each) => [keyOf(each), part(each.value ?? each.key)])));
    case "UnaryExpression":
      return unary(syntax.operator, part(syntax.argument));
    case "BinaryExpression": {
      const [left, right] = [part(syntax.left), part(syntax.right)];
      if (/^[=!]=/.test(syntax.operator)) {
        vocabulary.compared?.(left, right);
        vocabulary.compared?.(right, left);
      }
      return binary(syntax.operator, left, right);
    }
    case "ConditionalExpression":
      return conditional(part(syntax.test), part(syntax.consequent), part(syntax.alternate));
    case "MemberExpression": {
      const parts = dottedName(syntax);
      const keyIn = (member: jsep.MemberExpression) => {
        const written = writtenKey(member);
        return written === undefined ? part(member.property) : constant<S>(written);
      };
      const { root, members } = chainOf(syntax);
      const keys = members.map((each) => () => keyIn(each));
      const known = (parts && vocabulary.dotted(parts)) ?? (root && vocabulary.indexed(root, keys));
      if (known) return known;
      const key = keyIn(syntax);
      return access(part(syntax.object), key, isOptional(syntax), vocabulary);
    }
    case "CallExpression": {
      const callee = dottedName(syntax.callee as Syntax);
      if (!callee) throw new Mistake("only functions can be called, and only by name");
      return vocabulary.call(
        callee.join("."),
        syntax.arguments.map((argument) => () => part(argument)),
      );
    }
    default:
      throw new Mistake(
        "only literals, lists, objects, operators, members and function calls are allowed; the agent is `self`",
      );
  }
}

function keyOf({ type, computed, key }: Property): string {
  if (type === "Property" && !computed && key.type === "Identifier") return key.name as string;
  if (type === "Property" && !computed && key.type === "Literal") return String(key.value);
  throw new Mistake("write each member of an object as a name and a value, as in { coins: 3 }");
}

/** As in JavaScript, one `?.` makes the rest of its chain optional. */
const isOptional = (syntax: Syntax): boolean =>
  syntax.type === "MemberExpression" && (syntax.optional === true || isOptional(syntax.object as Syntax));

export const list = <S>(items: readonly Term<S>[]): Term<S> =>
  folded(items, (scope) => asData(items.map((item) => item.evaluate(scope))));

export function record<S>(members: Readonly<Record<string, Term<S>>>): Term<S> {
  const entries = Object.entries(members);
  return folded(Object.values(members), (scope) =>
    asData(Object.fromEntries(entries.map(([key, term]) => [key, term.evaluate(scope)]))),
  );
}

function conditional<S>(test: Term<S>, yes: Term<S>, no: Term<S>): Term<S> {
  const holds = truthOf(test);
  return folded([test, yes, no], (scope) => (holds(scope) ? yes : no).evaluate(scope));
}

function access<S>(object: Term<S>, key: Term<S>, optional: boolean, vocabulary: Vocabulary<S>): Term<S> {
  const memberOfId = vocabulary.memberOf(object, key);
  const evaluate = (scope: S) => {
    const value = object.evaluate(scope);
    if (value === null && optional) return null;
    const name = key.evaluate(scope);
    return typeof value === "string" ? memberOfId(scope, value, asKey(name)) : member(value, name);
  };
  return typeof object.constant === "string" ? { evaluate } : folded([object, key], evaluate);
}
