import type { Json } from "../../schemas/common.ts";
import type { Change as ChangeDefinition, Timing } from "../../schemas/plans.ts";
import { tidy } from "../core/geometry.ts";
import { own } from "../core/value.ts";
import { asData, asNumber, finite } from "../expression/convert.ts";
import type { Change } from "../model/mapping.ts";
import type { Expr } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { assignable } from "../tree/compile/assignable.ts";
import { Names, UNPREDICTABLE } from "../tree/compile/names.ts";
import { resolve } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";
import { callUser } from "../tree/user-code.ts";

/** Computes a key's new value. `value` is a function, since reading a need subscribes the agent to its rise. */
type Effect = { operand: Expr<unknown>; apply(ctx: TickContext, value: () => Json): Json };

/** The key that gives each timing its game minutes. */
const MINUTES = { repeating: "every", afterMinutes: "minutes" } as const satisfies Partial<Record<Timing, string>>;

const sum = (value: Json, amount: number) => finite(tidy(asNumber(value ?? 0) + amount));

function effectOf(change: ChangeDefinition, site: Site): Effect {
  if ([change.add, change.set, change.apply].filter((form) => form !== undefined).length !== 1) {
    site.error("a change has one of `add`, `set` and `apply`; give it exactly one");
  }
  if (change.apply !== undefined) {
    const { changes } = site.compiler.declared.extensions;
    const code = site.at("apply").lookUp("registered kind of change", change.apply, changes) as (
      ...args: Json[]
    ) => Json;
    const operand = site.at("with").values(change.with);
    return {
      operand,
      apply: (ctx, value) => callUser(`the change ${change.apply}`, code, [value(), operand.evaluate(ctx)]),
    };
  }
  if (change.with) site.at("with").error("`with` goes with `apply`; remove it");
  if (change.add === undefined) {
    const operand = site.at("set").expr(change.set ?? null, asData);
    return { operand, apply: operand.evaluate };
  }
  const operand = site.at("add").number(change.add);
  return { operand, apply: (ctx, value) => sum(value(), operand.evaluate(ctx)) };
}

function ticksOf(change: ChangeDefinition, site: Site): number {
  for (const [timing, key] of Object.entries(MINUTES)) {
    if (change.timing === timing && change[key] === undefined)
      site.error(`the timing ${timing} needs \`${key}\`, in game minutes`);
    if (change.timing !== timing && change[key] !== undefined)
      site.at(key).error(`\`${key}\` goes with \`timing: ${timing}\`; add that`);
  }
  const { clock } = site.compiler.declared;
  const ticks = clock.ticksIn(clock.minutes(change.every ?? change.minutes ?? 0));
  return change.timing === "repeating" ? Math.max(1, ticks) : ticks;
}

function mayLower(change: ChangeDefinition, { operand }: Effect): boolean {
  const amount = change.estimate ?? operand.constant;
  if (change.timing === "interrupt") return false;
  return typeof amount !== "number" || amount < (change.set !== undefined && change.estimate === undefined ? 1 : 0);
}

export function buildChange(change: ChangeDefinition, site: Site): Change | undefined {
  const effect = effectOf(change, site);
  const ticks = ticksOf(change, site);
  const [written = "", member = ""] = change.key.split(/[.[]/);
  const root = resolve(written, site.params).value as string;
  const owner = site.locals.includes(root) ? root : null;
  const names = new Names(site.at("key"));
  const target = site.at("key").attempt(() => {
    if (owner && member && !member.endsWith("]")) names.bodyKey(member);
    return assignable(site.at("key"), change.key, undefined, names);
  });
  if (!target) return undefined;

  // A key's read of itself only matters if something else reads that key.
  const reads = new Set([...effect.operand.reads, ...[...names.reads].filter((read) => read !== target.writes)]);
  const making = (apply: Effect["apply"]): Expr<true> => ({
    at: site.path,
    text: change.key,
    constant: undefined,
    reads,
    evaluate(ctx) {
      target.write(
        ctx,
        apply(ctx, () => target.read(ctx)),
      );
      return true;
    },
  });
  const { estimate } = change;
  const when = change.when === undefined ? null : site.at("when").expr(change.when, Boolean);
  const isNeed = root === "needs" && own(site.compiler.declared.definition.needs, target.writes.slice("need:".length));
  return {
    writes: target.writes,
    timing: change.timing,
    ticks,
    when,
    isUnpredictable: when?.reads.has(UNPREDICTABLE) ?? false,
    stop: change.stop,
    make: making(effect.apply),
    assume: making(estimate === undefined ? effect.apply : (_, value) => sum(value(), estimate)),
    lowers: isNeed && mayLower(change, effect) ? target.writes.slice("need:".length) : null,
    owner,
  };
}
