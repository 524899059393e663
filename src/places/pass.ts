import type { CheckedCommand } from "../../schemas/commands.ts";
import type { Json } from "../../schemas/common.ts";
import type { Passage } from "../../schemas/views.ts";
import { distance } from "../core/geometry.ts";
import { mapOf, toPoint } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { own } from "../core/value.ts";
import { distanceOutside, type Entity, movedTo } from "../model/body.ts";
import { findEntity, refuse } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { standIn } from "../model/stand-in.ts";
import { inspecting, type TickContext } from "../model/tick-context.ts";
import { navigationAt } from "../movement/doors.ts";
import { isOpenTo, type Link } from "../movement/link.ts";
import { Portals } from "../movement/portals.ts";
import { announceCrossing } from "../movement/start-walk.ts";

/** How far from a portal a player may stand to pass it, beyond the portal's own `radius` or `size`. */
const REACH = 1.5;

/** A portal's `when` is read for an agent, so a player borrows a blank one, with the keys that its blackboard gives. */
function contextFor(stage: Stage, player: Entity): TickContext {
  const { keys, definition } = stage.world;
  const values = [...keys.keys()].map(
    (key) => own(player.shape.blackboard, key) ?? (definition.blackboard[key] as Json),
  );
  return inspecting(stage, standIn(stage, { id: player.id, at: player.at, keys: values }));
}

/** Takes a player through the portal that it stands at: the one that is named, or else the nearest. */
export function pass(stage: Stage, { entity, body }: CheckedCommand<"pass">): Passage {
  const player = findEntity(stage, entity);
  if (!player.shape.player) refuse("entity", `${quote(entity)} is not a player; move it with PATCH`);
  const { at } = player;
  const navigation = navigationAt(stage, at);
  const isAtHand = ({ portal, other, isBack, from }: Link) =>
    (body.portal === undefined || body.portal === portal.id || body.portal === other.id) &&
    distanceOutside((isBack ? other : portal).shape, at) <= REACH &&
    navigation.canTouch(at, from);
  const near = stage.system(Portals).leaving(mapOf(at)).filter(isAtHand);
  if (near.length === 0) {
    const which = body.portal === undefined ? "a portal" : `a way through ${quote(body.portal)}`;
    throw new Refusal("conflict", `${quote(entity)} is not standing at ${which}; move to within ${REACH} tiles of it`);
  }
  const [link] = near.sort((a, b) => distance(at, a.from) - distance(at, b.from)) as [Link];
  if (!isOpenTo(contextFor(stage, player), link)) throw new Refusal("conflict", `${quote(link.portal.id)} is shut`);
  stage.reshape(player, movedTo(player.shape, link.to));
  announceCrossing(stage, player, link);
  return { at: toPoint(link.to), map: mapOf(link.to) ?? null };
}
