import type { GameClock } from "../core/game-clock.ts";
import { hashText } from "../core/hash.ts";
import { draw } from "../core/random.ts";
import type { Stage } from "../model/stage.ts";
import type { Archetype } from "../model/world.ts";

/**
 * The clock by which an agent keeps its shifts and its schedule. With `stagger` it is slow, by an amount that depends
 * on the id alone, so nothing is stored and the agent's random stream is left as it is.
 */
export function clockFor({ gameClock, world }: Stage, { definition }: Archetype, id: string): GameClock {
  if (!definition.stagger) return gameClock;
  return gameClock.slowBy(Math.floor(draw({ random: hashText(id) }) * world.clock.ticksIn(definition.stagger)));
}
