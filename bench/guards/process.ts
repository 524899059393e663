// One library in a process of its own, so that none pays for another's garbage.
import { retained } from "../measure.ts";
import { type Library, player } from "./squads.ts";

function started() {
  const play = player(process.argv[2] as Library);
  play(100);
  return play;
}

// The first also loads and compiles code, which is no guard's.
started();
const { bytes, kept: play } = retained(started);
process.send?.(bytes);
process.on("message", (ticks: number) => process.send?.(play(ticks)));
