import type { Grant } from "../../schemas/tokens.ts";
import type { Move } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";

/** Spawns a token's player at the token's `at`, unless the player is already in the scene. */
export function enter(hosted: HostedScene, { player, at, map }: Grant): void {
  if (player === undefined || !at || hosted.scene.has(player)) return;
  hosted.apply({ type: "putEntity", entity: player, body: { at, ...(map && { map }), player: true } });
}

/** A player who is not in the scene enters it, on `map`. */
export function move(hosted: HostedScene, { player: entity, at, facing }: Move, map?: string): void {
  const body = { at, ...(facing !== undefined && { facing }) };
  if (hosted.scene.has(entity)) hosted.apply({ type: "patchEntity", entity, body }, "move");
  else hosted.apply({ type: "putEntity", entity, body: { ...body, ...(map && { map }), player: true } }, "move");
}
