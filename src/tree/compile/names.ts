import type { Json } from "../../../schemas/common.ts";
import { LIMITS } from "../../core/limits.ts";
import { nearestName, quote, unknownName } from "../../core/suggest.ts";
import { isObject, mapValues, own } from "../../core/value.ts";
import { compile, list, record } from "../../expression/compile.ts";
import { PURE_FUNCTIONS } from "../../expression/pure-functions.ts";
import { constant, folded, Mistake, problemWithName, type Term, type Vocabulary } from "../../expression/term.ts";
import type { Params } from "../../model/state.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { callUser } from "../user-code.ts";
import { BUILT_IN, interruptTerm, needTerm, OF_THE_AGENT, ONLY_WITHIN, OUTCOMES } from "./built-in.ts";
import type { Declarations, Table, WorldFunction } from "./language.ts";
import type { Site } from "./site.ts";

/** A mistake in an argument, which was written somewhere other than where it is used. */
export class ArgumentMistake extends Mistake {
  constructor(
    message: string,
    readonly at: string,
  ) {
    super(message);
  }
}

/** In `Expr.reads`: a key of some body, which could be any. */
export const ANY_KEY = "key:*";

/** In `Expr.reads`: what cannot be foreseen, such as a draw or a signal. */
export const UNPREDICTABLE = "luck";

/** Resolves the names of one expression, and notes what it reads. */
export class Names implements Vocabulary<TickContext> {
  readonly reads = new Set<string>();
  chooses = false;
  /** Leaves out the names that features add. */
  hidesNewNames = false;
  readonly declared: Declarations;
  private params: Params;
  private substitutions = 0;
  private filtering = false;

  constructor(
    private readonly site: Site,
    private readonly watched = false,
  ) {
    this.declared = site.compiler.declared;
    this.params = site.params;
  }

  /** Compiles a value in a node: text is an expression, and a list or object is compiled part by part. */
  term(source: Json): Term<TickContext> {
    const { compiler, path } = this.site;
    compiler.spend("terms", path, typeof source === "string" ? 1 + (source.length >> 3) : 1);
    if (Array.isArray(source)) return list(source.map((item) => this.term(item)));
    if (isObject(source)) return record(mapValues(source, (member) => this.term(member)));
    if (typeof source !== "string") return constant(source);
    return this.declaredName(source) ?? compile(compiler.parse(source), this);
  }

  name(name: string): Term<TickContext> {
    // An id such as a map's "day" is an id when it stands alone, and does not hide a built-in name inside an expression.
    const isBuiltIn = own(BUILT_IN, name) && !own(this.params, name);
    if (isBuiltIn && OF_THE_AGENT.includes(name)) this.needsAgent(quote(name));
    const added = this.hidesNewNames ? {} : this.site.compiler.language.names;
    const term = isBuiltIn ? BUILT_IN[name] : (this.declaredName(name) ?? own(added, name)?.(this));
    if (term) return term;
    const { keys, ids, shared, tags, definition } = this.declared;
    if (own(ONLY_WITHIN, name)) throw new Mistake(`${quote(name)} ${ONLY_WITHIN[name]}`);
    if (this.table(name)) throw new Mistake(`${quote(name)} needs an id and a key, as in ${name}[id].KEY`);
    if (shared.has(name)) throw new Mistake(`${quote(name)} is shared; write shared.${name}`);
    if (own(definition.needs, name)) throw new Mistake(`${quote(name)} is a need; write needs.${name}`);
    const known = [
      ...Object.keys(this.params),
      ...this.site.locals,
      ...keys.keys(),
      ...Object.keys({ ...BUILT_IN, ...added }),
      ...ids,
    ];
    const tag = tags.has(name) ? name : nearestName(name, known) ? undefined : nearestName(name, tags);
    if (tag) {
      const slip = tag === name ? "" : `no key or id ${quote(name)}, but `;
      throw new Mistake(`${slip}${quote(tag)} is a tag; write '${tag}' in quotes, or nearest('${tag}') for a place`);
    }
    const message = unknownName("key or id", name, known);
    throw new Mistake(message.endsWith("?") ? message : `${message}. Text goes in quotes, as in "'${name}'"`);
  }

  /** Tags and keys may be made at run time, so an unknown one gets only a warning, and only if it looks like a typo. */
  warnIfMisspelt(
    what: string,
    { constant: name }: { constant?: Json | undefined } = {},
    known: ReadonlySet<string>,
    ...others: string[]
  ): void {
    if (typeof name !== "string" || known.has(name) || others.includes(name) || this.declared.ids.has(name)) return;
    const meant = nearestName(name, [...known, ...others]);
    const { compiler, path } = this.site;
    if (meant)
      compiler.problems.warn(
        "NeverMatches",
        path,
        `nothing has the ${what} ${quote(name)}; did you mean ${quote(meant)}?`,
      );
  }

  compared({ oneOf, refersTo = oneOf }: Term<TickContext>, { constant }: Term<TickContext>): void {
    const { compiler, path } = this.site;
    for (const name of [constant].flat()) {
      const problem = refersTo && problemWithName(refersTo, name);
      if (problem) compiler.problems.warn("NeverMatches", path, problem);
    }
  }

  /** Refuses, in a rule, what only an agent has. */
  needsAgent(what: string): void {
    if (this.site.scope.inRule)
      throw new Mistake(`a rule has no agent, so it cannot use ${what}; use \`shared\`, or name an agent by its id`);
  }

  private declaredName(name: string): Term<TickContext> | undefined {
    const param = own(this.params, name);
    if (param) return this.argument(param);
    if (name === "it" && this.filtering) return { evaluate: (ctx) => ctx.it };
    if (this.site.locals.includes(name))
      return {
        evaluate: (ctx) => own(ctx.scope.locals, name) ?? null,
        ...(name === "outcome" && { refersTo: OUTCOMES }),
      };
    const slot = this.declared.keys.get(name);
    if (slot === undefined) return this.declared.ids.has(name) ? constant(name) : undefined;
    this.keySlot(name);
    return { evaluate: (ctx) => ctx.key(slot) };
  }

  private argument({ value, params, at }: Params[string]): Term<TickContext> {
    if (++this.substitutions > LIMITS.substitutions) {
      throw new Mistake(`arguments are put into this expression over ${LIMITS.substitutions} times; keep one in a key`);
    }
    const outer = this.params;
    this.params = params;
    try {
      return this.term(value);
    } catch (error) {
      const isHere = at !== undefined && error instanceof Mistake && !(error instanceof ArgumentMistake);
      throw isHere ? new ArgumentMistake(error.message, at) : error;
    } finally {
      this.params = outer;
    }
  }

  dotted(parts: readonly string[]): Term<TickContext> | undefined {
    const [root, name] = parts as [string, string];
    if (own(this.params, root)) return undefined;
    if (root === "interrupt") return interruptTerm(parts, this.declared);
    if (parts.length > 2) return undefined;
    if (root === "shared") {
      const slot = this.sharedSlot(name);
      return { evaluate: (ctx) => ctx.shared(name, slot) };
    }
    if (root === "needs") return needTerm(this.need(name));
    if (root === "self") this.keySlot(name);
    if ((root === "target" || root === "item") && this.site.locals.includes(root)) this.bodyKey(name);
    return undefined;
  }

  indexed(root: string, keys: readonly (() => Term<TickContext>)[]): Term<TickContext> | undefined {
    const table = keys.length <= 2 && this.table(root);
    if (!table) return undefined;
    const [id, key] = keys.map((each) => each()) as [Term<TickContext>, Term<TickContext>?];
    const cell = (name: Term<TickContext>) => ({ evaluate: table.cell(id, name, this).read });
    if (key) return cell(key);
    return record(Object.fromEntries(table.keys(this.declared).map((name) => [name, cell(constant(name))])));
  }

  table(name: string): Table | undefined {
    const table = own(this.site.compiler.language.tables, name);
    const { keys, ids } = this.declared;
    const isTaken = own(this.params, name) || this.site.locals.includes(name) || keys.has(name) || ids.has(name);
    return table && !isTaken && table.keys(this.declared).length > 0 ? table : undefined;
  }

  keySlot(name: string): number {
    this.needsAgent(`the key ${quote(name)}`);
    return this.slot("key", "blackboard key", name, this.declared.keys);
  }

  sharedSlot(name: string): number {
    return this.slot("shared", "shared key", name, this.declared.shared);
  }

  private slot(board: string, what: string, name: string, slots: ReadonlyMap<string, number>): number {
    const slot = slots.get(name);
    if (slot === undefined) throw new Mistake(unknownName(what, name, slots.keys()));
    this.reads.add(`${board}:${name}`);
    return slot;
  }

  need(name: string): string {
    this.needsAgent(`needs.${name}`);
    const { needs } = this.declared.definition;
    if (!own(needs, name)) throw new Mistake(unknownName("need", name, Object.keys(needs)));
    this.reads.add(`need:${name}`);
    return name;
  }

  bodyKey(name: string): void {
    const { bodyKeys } = this.declared;
    if (!bodyKeys.has(name)) throw new Mistake(unknownName("key on any entity or agent called", name, bodyKeys));
  }

  memberOf(id: Term<TickContext>, key: Term<TickContext>): (ctx: TickContext, id: string, key: string) => Json {
    if (typeof id.constant === "string") this.warnIfMisspelt("key", key, this.declared.bodyKeys);
    this.reads.add(typeof key.constant === "string" ? `key:${key.constant}` : ANY_KEY);
    return (ctx, id, name) => ctx.keyOf(ctx.body(id), name);
  }

  call(name: string, args: readonly (() => Term<TickContext>)[]): Term<TickContext> {
    const { functions } = this.site.compiler.language;
    const registered = this.declared.extensions.functions ?? {};
    const users = own(registered, name) as ((...args: Json[]) => unknown) | undefined;
    if (users) return { evaluate: applied(args, (...values) => callUser(`the function ${name}`, users, values)) };

    const pure = own(PURE_FUNCTIONS, name);
    const built = own(functions, name);
    const takes = (pure ?? built)?.takes;
    if (!takes) {
      throw new Mistake(unknownName("function", name, [PURE_FUNCTIONS, functions, registered].flatMap(Object.keys)));
    }
    const [fewest, most] = takes;
    if (args.length < fewest || args.length > most) {
      throw new Mistake(
        `${name}() takes ${fewest === most ? most : `${fewest} to ${most}`} argument${most === 1 ? "" : "s"}`,
      );
    }
    const terms = args.map((arg, i) => (i === built?.filter ? this.filter(arg, built) : arg()));
    if (name === "has") this.compared(terms[1] as Term<TickContext>, terms[0] as Term<TickContext>);
    if (!built) return folded(terms, (ctx) => pure?.apply(...terms.map((term) => term.evaluate(ctx))) ?? null);
    if (built.random && this.watched) {
      throw new Mistake(
        `${name}() cannot be watched, as it differs each time; \`set\` a key from it, or use \`chance\``,
      );
    }
    if (built.random || name === "received") this.reads.add(UNPREDICTABLE);
    if (name === "received") this.site.compiler.received.set(String(terms[0]?.constant), this.site.path);
    this.chooses ||= built.chooses === true;
    const term = built.build(terms, this);
    return typeof term === "function" ? { evaluate: term } : term;
  }

  private filter(arg: () => Term<TickContext>, { projects }: WorldFunction): Term<TickContext> {
    const outer = this.filtering;
    this.filtering = true;
    const term = arg();
    this.filtering = outer;
    return projects || !term.truth ? term : { evaluate: term.truth };
  }
}

function applied(
  args: readonly (() => Term<TickContext>)[],
  apply: (...values: Json[]) => Json,
): (ctx: TickContext) => Json {
  const terms = args.map((arg) => arg());
  return (ctx) => apply(...terms.map((term) => term.evaluate(ctx)));
}
