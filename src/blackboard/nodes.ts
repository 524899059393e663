import type { Json } from "../../schemas/common.ts";
import { unknownName } from "../core/suggest.ts";
import { equal, isObject, own, without } from "../core/value.ts";
import { asList } from "../expression/convert.ts";
import { asKey } from "../expression/operators.ts";
import type { Agent } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import { choose } from "../tree/choices.ts";
import { assignable } from "../tree/compile/assignable.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { Names } from "../tree/compile/names.ts";
import { instant } from "../tree/nodes/instant.ts";

/** Writes keys one after another, so a later value may read an earlier one. */
const writer = (kind: "set" | "add" | "remove", combine?: (held: Json, item: Json) => Json): NodeKind => ({
  build(source, site) {
    const owner = source.of === undefined ? undefined : site.at("of").id(source.of).evaluate;
    const writes = Object.entries(source[kind] ?? {}).flatMap(([key, written]) => {
      const at = site.at(kind, key);
      const names = new Names(at);
      const value = at.expr(written, (each) => each, names);
      const target = at.attempt(() => assignable(at, key, owner));
      return target ? [{ key, target, value, chooses: names.chooses }] : [];
    });
    return instant((ctx, frame, node) => {
      for (const { key, target, value, chooses } of writes) {
        // Reading a key only to work out a value is no reason to look again when it changes.
        const { keysRead } = ctx;
        const item = chooses ? choose(ctx, frame, node, value, key) : value.evaluate(ctx);
        const written = combine ? combine(target.read(ctx) ?? [], item) : item;
        ctx.keysRead = keysRead;
        target.write(ctx, written);
      }
    });
  },
});

export const startingValue = ({ state, archetype }: Agent, key: string, slot: number): Json => {
  const value = own(state.assigned, key) ?? own(state.starting, key);
  return value === undefined ? (archetype.keys[slot] as Json) : value;
};

const reset: NodeKind = {
  build(source, site) {
    const { keys } = site.compiler.declared;
    const listed = (list: "reset" | "except", written: readonly string[]) =>
      written.map((each, i) => {
        const key = site.fixedName(each);
        if (!keys.has(key)) site.at(list, i).error(unknownName("blackboard key", key, keys.keys()));
        return key;
      });
    const named = Array.isArray(source.reset) ? listed("reset", source.reset) : undefined;
    const spared = listed("except", source.except ?? []);
    const slots = [...keys].filter(([key]) => (named?.includes(key) ?? true) && !spared.includes(key));
    return instant((ctx: TickContext) => {
      for (const [key, slot] of slots) ctx.setKey(slot, startingValue(ctx.agent, key, slot));
    });
  },
};

export const BLACKBOARD_NODES = {
  set: writer("set"),
  add: writer("add", (list, item) => (asList(list).some((each) => equal(each, item)) ? list : [...asList(list), item])),
  remove: writer("remove", (held, item) =>
    isObject(held) ? without(held, asKey(item)) : asList(held).filter((each) => !equal(each, item)),
  ),
  reset,
};
