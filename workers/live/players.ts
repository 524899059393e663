import type { Grant } from "../../schemas/tokens.ts";
import { type HostedScene, LAZY_COMMIT_MS } from "../host/hosted-scene.ts";
import type { Move } from "../host/protocol.ts";

/** Puts a token's player where the token says, unless it is in the scene already. */
export function enter(hosted: HostedScene, { player, at }: Grant): void {
  if (player === undefined || !at || hosted.scene.has(player)) return;
  hosted.apply({ type: "putEntity", entity: player, body: { at, player: true } });
}

export function move(hosted: HostedScene, { player: entity, at, facing }: Move): void {
  const body = { at, ...(facing !== undefined && { facing }) };
  const storeBy = hosted.now + LAZY_COMMIT_MS;
  if (hosted.scene.has(entity)) hosted.apply({ type: "patchEntity", entity, body }, storeBy);
  else hosted.apply({ type: "putEntity", entity, body: { ...body, player: true } }, storeBy);
}

export function removeAbsent(hosted: HostedScene, connected: ReadonlySet<string>): void {
  const { scene } = hosted;
  const hasChanged = hosted.presence.update(connected, hosted.now, (entity) => {
    if (scene.has(entity) === "entity" && scene.entity(entity).player) hosted.apply({ type: "removeEntity", entity });
  });
  if (hasChanged) hosted.commits.owe();
}
