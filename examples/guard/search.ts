import type { Task } from "../../src/index.ts";

const GLANCE = 2;

/** Glances about every two seconds, and fails when it is time to give up. The tree above it notices a find. */
export const search: Task<{ glances: number }, { giveUpAfter: number }> = {
  start: () => ({ glances: 0 }),
  update({ agent, args, state, elapsed, sleep }) {
    if (elapsed >= args.giveUpAfter) return "failure";
    agent.emit("glance", { count: ++state.glances });
    sleep(Math.min(GLANCE, args.giveUpAfter - elapsed));
    return "running";
  },
};
