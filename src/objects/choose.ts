import { show } from "../core/value.ts";
import { Mistake } from "../expression/term.ts";
import type { Body } from "../model/body.ts";
import { Entity } from "../model/body.ts";
import type { Frame } from "../model/frame.ts";
import type { Expr, Node } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { isReachable } from "../movement/reach.ts";
import { bodyCalled, entitiesCalled, type IdOrTag, nearestTagged, textOf } from "../tree/candidates.ts";
import { keepChoice, PERCEPTS } from "../tree/choices.ts";

const EXAMPLES = { seat: "{ mount: 1, dismount: 1 }", gathering: "{ min: 2 }" };

/** The entity that `name` gave before a displacement, if it is still available. */
export function chosenAgain(ctx: TickContext, id: string | null | undefined, name: Expr<IdOrTag>): Entity | undefined {
  return id && ctx.find(id) && !name.reads.has(PERCEPTS) ? entitiesCalled(ctx, id)[0] : undefined;
}

/** The seat or gathering that a step had before it was displaced, if that still suits, or else the nearest that does. */
export function chooseWith(
  ctx: TickContext,
  frame: Frame,
  node: Node,
  name: Expr<IdOrTag>,
  part: "seat" | "gathering",
  test: (entity: Entity) => boolean,
  pool?: ReadonlySet<Entity>,
): Entity | undefined {
  const id = keepChoice<string | null>(ctx, frame, node.id, (earlier) => {
    const kept = chosenAgain(ctx, earlier, name);
    if (kept?.shape[part] && test(kept) && isReachable(ctx, ctx.stage.positionOf(kept))) return kept.id;
    return nearestWith(ctx, name.evaluate(ctx), part, test, pool)?.id ?? null;
  });
  return id === null ? undefined : ctx.stage.entities.get(id);
}

/** The nearest entity of an id or a tag that has a part, and passes a test. Throws a `Mistake` if none has that part. */
function nearestWith(
  ctx: TickContext,
  wanted: IdOrTag,
  part: "seat" | "gathering",
  test: (entity: Entity) => boolean,
  pool?: ReadonlySet<Entity>,
): Entity | undefined {
  const hasPart = (body: Body): body is Entity => body instanceof Entity && body.shape[part] !== undefined;
  const suits = (body: Body) => hasPart(body) && test(body);
  const hasWay = (body: Body) => isReachable(ctx, ctx.stage.positionOf(body));
  const [named, name] = [bodyCalled(ctx, wanted), textOf(wanted)];
  const nearest = named ? entitiesCalled(ctx, name).find(suits) : nearestTagged(ctx, name, suits, pool);
  if (nearest && (named || hasWay(nearest))) return nearest as Entity;
  // With no path to any of them, the walk to the nearest fails and says why.
  if (nearest) return (nearestTagged(ctx, name, (body) => suits(body) && hasWay(body), pool) ?? nearest) as Entity;
  const bodies = named ? [named] : ctx.stage.tags.bodies(name);
  if (bodies.length === 0 || bodies.some(hasPart)) return undefined;
  throw new Mistake(`${show(name)} has no \`${part}\`; give it one, such as ${part}: ${EXAMPLES[part]}`);
}
