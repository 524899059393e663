// Runs one library in its own process, so that no library pays for another's garbage collection.
import { retained } from "../measure.ts";
import { type Contender, RUNNERS } from "./squads.ts";

function started() {
  const play = RUNNERS[process.argv[2] as Contender]();
  play(100);
  return play;
}

// The first squad also loads and compiles code, which must not count as the guards' memory.
started();
const { bytes, kept: play } = retained(started);
process.send?.(bytes);
process.on("message", (ticks: number) => process.send?.(play(ticks)));
