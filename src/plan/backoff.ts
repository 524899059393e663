import { fingerprint } from "../core/hash.ts";
import { own, without } from "../core/value.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { NoPlan, Search } from "./search.ts";
import { PlanState, type Simulation } from "./simulation.ts";
import { plansState } from "./state.ts";

/**
 * The seconds before a search that gave up is repeated with the same keys. The wait doubles from the first to the
 * longest.
 */
const FIRST_BACKOFF = 30;
const LONGEST_BACKOFF = 3_600;

function fingerprintOfKeys(ctx: TickContext, reads: ReadonlySet<string>): string {
  const { keys, shared } = ctx.world;
  return fingerprint([
    [...keys].map(([name, slot]) => (reads.has(`key:${name}`) ? ctx.key(slot) : null)),
    [...shared].map(([name, slot]) => (reads.has(`shared:${name}`) ? ctx.shared(name, slot) : null)),
    ctx.carrying,
  ]);
}

/** A search that gives up is the costliest thing that an agent does, so it is not made at every election or loop. */
export function searchWithBackoff(ctx: TickContext, { isRushed }: Simulation, search: Search): PlanState | NoPlan {
  const state = plansState(ctx);
  const { goal } = search;
  const [name, subject] =
    "root" in goal ? [goal.root.name, goal.root.fingerprint] : [goal.condition.at, [goal.nodeId, goal.locals]];
  const last = own(state.fruitless, name);
  const print = () => fingerprint([subject, fingerprintOfKeys(ctx, search.relevant.reads), search.obstacleSummary]);
  const isSame = last !== undefined && last.print === print();
  if (isSame && !ctx.reachedInScene(last.until)) return { ...last.why, gaveUp: true };

  const found = search.find();
  if (ctx.isDryRun || isRushed) return found;
  if (found instanceof PlanState || !found.gaveUp) {
    if (last) state.fruitless = without(state.fruitless, name);
    return found;
  }
  const rest = isSame ? Math.min(LONGEST_BACKOFF, 2 * last.rest) : FIRST_BACKOFF;
  const until = ctx.tick + ctx.world.clock.ticksIn(rest);
  state.fruitless = {
    ...state.fruitless,
    [name]: { print: print(), until, rest, why: { unmet: found.unmet, tree: found.tree } },
  };
  ctx.reachedInScene(until);
  return found;
}
