import type { MapName, Position } from "../core/position.ts";
import type { Entity } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";

/** One direction through a portal. */
export interface Link {
  readonly portal: Entity;
  /** The entity that the portal's `to` names. */
  readonly other: Entity;
  /** It leads from `other` back to the portal, so the portal's `when` does not apply. */
  readonly isBack: boolean;
  /** Both ends are enabled. Links are made anew when either changes. */
  readonly isEnabled: boolean;
  readonly from: Position;
  readonly to: Position;
}

/** The links that start on each map. */
export type LinksByMap = ReadonlyMap<MapName, readonly Link[]>;

export const isTurningBack = (a: Link, b: Link): boolean => a.portal === b.portal && a.isBack !== b.isBack;

/** Whether a link lets an agent through now. */
export function isOpenTo(ctx: TickContext, { portal, other, isBack }: Link): boolean {
  if (ctx.keyOf(portal, "enabled") !== true || ctx.keyOf(other, "enabled") !== true) return false;
  const when = isBack ? null : portal.logic.portalWhen;
  // A `when` may call reachable(), which would otherwise read that same `when` again for ever.
  if (when === null || ctx.inPortalWhen) return when === null;
  ctx.inPortalWhen = true;
  const isOpen = ctx.passes(when);
  ctx.inPortalWhen = false;
  return isOpen;
}

export const secondsThrough = ({ portal }: Link): number => portal.shape.portal?.for ?? 0;
