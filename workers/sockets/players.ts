import type { Grant } from "../../schemas/tokens.ts";
import type { Move } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";

/** Spawns a token's player at the token's `at`, unless the player is already in the scene. */
export function enter(hosted: HostedScene, { player, at }: Grant): void {
  if (player === undefined || !at || hosted.scene.has(player)) return;
  hosted.apply({ type: "putEntity", entity: player, body: { at, player: true } });
}

export function move(hosted: HostedScene, { player: entity, at, facing }: Move): void {
  const body = { at, ...(facing !== undefined && { facing }) };
  if (hosted.scene.has(entity)) hosted.apply({ type: "patchEntity", entity, body }, "move");
  else hosted.apply({ type: "putEntity", entity, body: { ...body, player: true } }, "move");
}
