import { hashText } from "../core/hash.ts";
import { equal } from "../core/value.ts";
import type { Stage } from "../model/stage.ts";

/**
 * A hash that tells whether a replay has arrived where the scene once did. Hosts store it, so it covers only what keeps
 * its form from one release to the next.
 */
export function digestOf(stage: Stage): number {
  let hash = hashText(JSON.stringify([stage.events.seq, stage.state.shared]));
  for (const agent of stage.roster.agents) {
    const { id, random, keys, run, lastElection } = agent.state;
    const changed = keys.filter((value, slot) => !equal(value, agent.archetype.keys[slot]));
    const [x, y] = stage.positionOf(agent);
    // An idle agent holds an election whenever it is woken, so its weights depend on when the scene was restored.
    const weights = run && lastElection?.weights;
    hash = hashText(JSON.stringify([id, x, y, random, changed, weights]), hash);
  }
  return hash;
}
