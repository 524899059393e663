import type { Json } from "../../../schemas/common.ts";
import { quote } from "../../core/suggest.ts";
import { own } from "../../core/value.ts";
import { compile } from "../../expression/compile.ts";
import { asId, asNumber, expected } from "../../expression/convert.ts";
import { member, withMember } from "../../expression/operators.ts";
import { type Syntax, writtenKey } from "../../expression/parse.ts";
import { constant, Mistake, type Term } from "../../expression/term.ts";
import type { Assignable } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { Declarations } from "./language.ts";
import { Names } from "./names.ts";
import { resolve } from "./params.ts";
import type { Site } from "./site.ts";

const BODY_FIELDS = ["faction", "tags", "at", "facing", "blocks"];

type Owner = (ctx: TickContext) => string;

/**
 * Compiles `coins`, `stock[item].kegs`, `shared.KEY`, `needs.NAME` or `target.KEY`; with an `owner`, that body's key.
 * A parameter stands for the key that was passed. Throws a `Mistake`.
 */
export function assignable(site: Site, written: string, owner?: Owner, names = new Names(site)): Assignable {
  const { root, path } = split(site, written, names, owner !== undefined);
  const [first, ...rest] = path;
  const table = names.table(root);
  if (owner && table && rest.length > 0)
    throw new Mistake(`an agent writes only its own ${root}; drop \`of\`, or \`signal\` the other agent`);
  if (owner) return within(keyOfBody(site, owner, root), path);
  if (table) {
    const [name, ...inner] = rest;
    if (!first || !name) throw new Mistake(`write one key at a time, as in ${root}[id].KEY`);
    return within(table.cell(first, name, names), inner);
  }
  const isKey = names.declared.keys.has(root) && !site.locals.includes(root);
  if (isKey || !first) return within(ownKey(root, names.keySlot(root)), path);

  const key = first.constant;
  if (typeof key !== "string") throw new Mistake(`write the key of ${quote(root)} out, as in ${root}.name`);
  if (root === "shared") return within(sharedKey(key, names.sharedSlot(key)), rest);
  if (root === "needs") return within(level(names.need(key)), rest);
  const id = names.term(root);
  const ownerOf = (ctx: TickContext) => asId(id.evaluate(ctx));
  return within(keyOfBody(site, ownerOf, key), rest);
}

function split(
  site: Site,
  written: string,
  names: Names,
  isFree: boolean,
): { root: string; path: Term<TickContext>[] } {
  const isWhole = names.declared.keys.has(written) || (isFree && !/[.[]/.test(written));
  let syntax: Syntax = isWhole ? { type: "Identifier", name: written } : site.compiler.parse(written);
  const path: Term<TickContext>[] = [];
  while (syntax.type === "MemberExpression") {
    const key = writtenKey(syntax);
    path.unshift(key === undefined ? compile(syntax.property as Syntax, names) : constant(key));
    syntax = syntax.object as Syntax;
  }
  if (syntax.type === "Literal" && typeof syntax.value === "string") return { root: syntax.raw, path };
  if (syntax.type !== "Identifier") return expected("a key, or a path into one such as stock[item].kegs", written);
  if (!own(site.params, syntax.name)) return { root: syntax.name, path };

  const { value, params } = resolve(syntax.name, site.params);
  if (typeof value !== "string") return expected(`a key as the argument ${quote(syntax.name)}`, value);
  if (names.declared.ids.has(value)) return { root: value, path };
  const outer = site.with({ params });
  const passed = split(outer, value, new Names(outer), isFree);
  const isQuoted = /^['"]/.test(passed.root) && (isFree || names.declared.keys.has(passed.root.slice(1, -1)));
  return { root: isQuoted ? passed.root.slice(1, -1) : passed.root, path: [...passed.path, ...path] };
}

const ownKey = (name: string, slot: number): Assignable => ({
  writes: `key:${name}`,
  read: (ctx) => ctx.key(slot),
  write: (ctx, value) => ctx.setKey(slot, value),
});

const sharedKey = (name: string, slot: number): Assignable => ({
  writes: `shared:${name}`,
  read: (ctx) => ctx.shared(name, slot),
  write: (ctx, value) => ctx.setShared(name, slot, value),
});

const level = (name: string): Assignable => ({
  writes: `need:${name}`,
  read: (ctx) => ctx.level(ctx.need(name)),
  write: (ctx, value) => ctx.setLevel(ctx.need(name), asNumber(value)),
});

function keyOfBody(site: Site, owner: Owner, key: string): Assignable {
  if (isMistakenForField(key, site.compiler.declared)) {
    const node = own({ tags: "`addTag` and `removeTag`", faction: "`setFaction`" }, key);
    const how = node ? `with ${node}` : "from the game with PUT or PATCH";
    const message = `this writes a key called ${quote(key)}, and leaves the body's own \`${key}\` as it is; change that ${how}, or give the key another name`;
    site.compiler.problems.warn("SetsKeyNotField", site.path, message);
  }
  return {
    writes: `key:${key}`,
    read: (ctx) => ctx.keyOf(ctx.body(owner(ctx)), key),
    write: (ctx, value) => ctx.setKeyOf(ctx.body(owner(ctx)), key, value),
  };
}

/** A key that the world gives a starting value is meant as a key, unless it is `faction` and factions are in use. */
function isMistakenForField(key: string, { definition }: Declarations): boolean {
  if (!BODY_FIELDS.includes(key)) return false;
  if (key === "faction" && Object.values(definition.archetypes).some(({ hostile }) => hostile.length > 0)) return true;
  return ![definition, ...definition.entities].some(({ blackboard }) => Object.hasOwn(blackboard, key));
}

function within(whole: Assignable, path: readonly Term<TickContext>[]): Assignable {
  if (path.length === 0) return whole;
  const keys = (ctx: TickContext) => path.map((term) => term.evaluate(ctx));
  return {
    writes: whole.writes,
    read: (ctx) =>
      keys(ctx).reduce((value: Json, key) => (value === null ? null : member(value, key)), whole.read(ctx)),
    write: (ctx, value) => whole.write(ctx, withMember(whole.read(ctx), keys(ctx), value)),
  };
}
