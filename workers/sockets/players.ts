import type { Grant } from "../../schemas/tokens.ts";
import { toFlat } from "../../src/core/position.ts";
import { heightProblem } from "../../src/model/ground.ts";
import type { Move } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";

/** The fields that a player enters the scene with, apart from its place. A move made with the key has no grant. */
const newPlayer = ({ map, tags, faction }: Partial<Grant> = {}) => ({
  ...(map && { map }),
  ...(tags && { tags }),
  ...(faction && { faction }),
  player: true,
});

/** Spawns a token's player at the token's `at`, unless the player is already in the scene. */
export function enter(hosted: HostedScene, grant: Grant): void {
  const { player, at } = grant;
  if (player === undefined || !at || hosted.scene.has(player)) return;
  hosted.apply({ type: "putEntity", entity: player, body: { at, ...newPlayer(grant) } });
}

/** A player who is not in the scene enters it. */
export function move(hosted: HostedScene, { player: entity, at, facing }: Move, grant?: Grant): void {
  // The client has always let a game give three coordinates on flat ground.
  const place = heightProblem(hosted.scene.world.maps, at) ? toFlat(at) : at;
  const body = { at: place, ...(facing !== undefined && { facing }) };
  if (hosted.scene.has(entity)) hosted.apply({ type: "patchEntity", entity, body }, "move");
  else hosted.apply({ type: "putEntity", entity, body: { ...body, ...newPlayer(grant) } }, "move");
}
