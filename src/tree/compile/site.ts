import type { Json, JsonObject, Place } from "../../../schemas/common.ts";
import type { NameSource } from "../../../schemas/node.ts";
import type { Position } from "../../core/position.ts";
import { pathTo } from "../../core/problems.ts";
import { unknownName } from "../../core/suggest.ts";
import { isEmpty, isObject, mapValues, own } from "../../core/value.ts";
import { asAmount, asData, asId, asName, asNumber, asPlace, asText } from "../../expression/convert.ts";
import { constant, Mistake, type Term, truthOf } from "../../expression/term.ts";
import { heightProblem } from "../../model/ground.ts";
import type { Expr } from "../../model/node.ts";
import type { Params } from "../../model/state.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { IdOrTag } from "../candidates.ts";
import type { Compiler, Unit } from "./compiler.ts";
import { ArgumentMistake, Names } from "./names.ts";
import { NO_PARAMS, resolve } from "./params.ts";

interface Scope {
  readonly params: Params;
  /** `signal`, `target`, `outcome` and the like. */
  readonly locals: readonly string[];
  /** The trees that are being inlined, outermost first. */
  readonly using: readonly string[];
  readonly depth: number;
  /** The scene runs what is written here, so there is no agent for it to read or write. */
  readonly inRule?: boolean;
  readonly unit: Unit;
  /** Gathers the places that the present node names outright. */
  readonly places: Place[];
}

const BROKEN: Term<TickContext> = {
  evaluate() {
    throw new Mistake("the expression could not be compiled");
  },
};

/** A path in a world, with the names that are in scope there. Its methods compile what is written at that path. */
export class Site {
  constructor(
    readonly compiler: Compiler,
    readonly path: string,
    readonly scope: Scope = {
      params: NO_PARAMS,
      locals: [],
      using: [],
      depth: 0,
      unit: { nodes: [], dependencies: new Set() },
      places: [],
    },
  ) {}

  get params(): Params {
    return this.scope.params;
  }

  get locals(): readonly string[] {
    return this.scope.locals;
  }

  /** The place that a node means when it names none. */
  get here(): Json {
    return this.scope.inRule ? [0, 0] : "self";
  }

  at(...keys: (string | number)[]): Site {
    return new Site(this.compiler, pathTo(this.path, ...keys), this.scope);
  }

  with(change: Partial<Scope>, path = this.path): Site {
    return new Site(this.compiler, path, { ...this.scope, ...change });
  }

  withLocals(...locals: string[]): Site {
    return this.with({ locals: [...this.locals, ...locals] });
  }

  error(message: string): void {
    this.compiler.problems.error(this.path, message);
  }

  /** Runs `build`, and reports any `Mistake` that it throws at this path. */
  attempt<T>(build: () => T): T | undefined {
    try {
      return build();
    } catch (error) {
      if (error instanceof ArgumentMistake) this.compiler.problems.error(error.at, error.message);
      else if (error instanceof Mistake) this.error(error.message);
      else if (error instanceof RangeError) this.error("the expression nests too deeply; split it up");
      else throw error;
      return undefined;
    }
  }

  /** Looks up something that the world or its TypeScript must have declared. */
  lookUp<T>(what: string, name: string, declared: Readonly<Record<string, T>> = {}): T | undefined {
    const found = own(declared, name);
    const hint =
      what.startsWith("registered") && isEmpty(declared)
        ? "; register it in the call of townsfolk() or createScene()"
        : "";
    if (found === undefined) this.error(unknownName(what, name, Object.keys(declared)) + hint);
    return found;
  }

  expr<T>(source: Json, convert: (value: Json) => T, names = new Names(this)): Expr<T> {
    return this.finish(source, this.attempt(() => names.term(source)) ?? BROKEN, convert, names);
  }

  private finish<T>(source: Json, term: Term<TickContext>, convert: (value: Json) => T, { reads }: Names): Expr<T> {
    const text = typeof source === "string" ? source : JSON.stringify(source);
    const { constant } = term;
    const evaluate = convert === (Boolean as unknown) ? truthOf(term) : term.evaluate;
    const known = constant === undefined ? undefined : this.attempt(() => convert(constant));
    const problem =
      convert === (asPlace as unknown) &&
      Array.isArray(known) &&
      heightProblem(this.compiler.declared.maps, known as Position);
    if (problem) this.error(problem);
    if (known !== undefined) return { at: this.path, text, reads, constant, evaluate: () => known };
    return { at: this.path, text, reads, constant: undefined, evaluate: (ctx) => convert(evaluate(ctx)) };
  }

  /** An expression that is read again and again, so must give the same answer while nothing changes. */
  watched<T>(source: Json, convert: (value: Json) => T): Expr<T> {
    return this.expr(source, convert, new Names(this, true));
  }

  condition(source: Json): Expr<boolean> {
    return this.watched(source, Boolean);
  }

  number(source: Json): Expr<number> {
    return this.expr(source, asNumber);
  }

  amount(source: Json): Expr<number> {
    return this.expr(source, asAmount);
  }

  /** Seconds, as whole ticks. */
  ticks(source: Json): Expr<number> {
    const { clock } = this.compiler.declared;
    return this.expr(source, (value) => clock.ticksIn(asAmount(value)));
  }

  id(source: Json): Expr<string> {
    return this.expr(source, asId);
  }

  /** A place that the agent walks to. */
  destination<T extends Place = Place>(source: Json, convert = asPlace as (value: Json) => T): Expr<T> {
    const place = this.expr(source, convert);
    if (place.constant !== undefined) this.scope.places.push(place.constant as Place);
    return place;
  }

  /** An id, or a tag, which may be written bare. `{ id }` or `{ tag }` says which, for a name that is both. */
  idOrTag(source: Json): Expr<IdOrTag> {
    const { value, params } = resolve(source, this.params);
    const { tags, keys, ids } = this.compiler.declared;
    if (isObject(value)) return this.with({ params }).statedIdOrTag(value);
    const isTag = typeof value === "string" && tags.has(value) && !ids.has(value);
    if (!isTag || keys.has(value) || this.locals.includes(value)) return this.destination(source, asId);
    return this.finish(value, constant(value), asId, new Names(this));
  }

  private statedIdOrTag({ id, tag, ...rest }: JsonObject): Expr<IdOrTag> {
    if (typeof tag === "string" && id === undefined && isEmpty(rest)) {
      const name = this.name(tag);
      new Names(this).warnIfMisspelt("tag", name, this.compiler.declared.tags);
      return { ...name, evaluate: (ctx) => ({ tag: name.evaluate(ctx) }) };
    }
    if (id === undefined || tag !== undefined || !isEmpty(rest))
      this.error("expected an id, a tag, { id: NAME } or { tag: NAME }");
    return this.destination(id ?? "self", asId);
  }

  /** An object whose members are each an expression, and each reported at its own place. */
  values(source: Readonly<Record<string, Json>> = {}): Expr<JsonObject> {
    const members = mapValues(source, (value, key) => this.at(key).expr(value, (each) => each));
    const evaluate = (ctx: TickContext) => asData(mapValues(members, (member) => member.evaluate(ctx))) as JsonObject;
    const reads = new Set(Object.values(members).flatMap((member) => [...member.reads]));
    return { at: this.path, text: JSON.stringify(source), reads, constant: undefined, evaluate };
  }

  /** Text that is an expression if it can be read as one, and otherwise itself. */
  exprOrText<T = string>(source: Json, convert = asText as (value: Json) => T): Expr<T> {
    const names = new Names(this);
    // Text such as `year-2` was text before `year` was a built-in name, and stays so.
    names.hidesNewNames = /^[\p{L}\p{M}\p{N}_$ ./-]+$/u.test(String(resolve(source, this.params).value));
    try {
      return this.finish(source, names.term(source), convert, names);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      return this.finish(source, constant(resolve(source, this.params).value), convert, names);
    }
  }

  /** The name of a thing: literal, unless it is exactly a tree parameter or is written as `{ expr }`. */
  name<T = string>(written: NameSource, convert?: (value: Json) => T): Expr<T> {
    if (typeof written !== "string") return this.at("expr").expr(written.expr, convert ?? (asName as never));
    if (own(this.params, written)) return this.exprOrText(written, convert);
    return this.finish(written, constant(written), convert ?? (asText as never), new Names(this));
  }

  /** Like `name`, for a name that must be known at load. */
  fixedName(written: string): string {
    const { constant } = this.name(written);
    return String(constant ?? resolve(written, this.params).value);
  }
}
