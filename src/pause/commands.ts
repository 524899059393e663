import { NEVER } from "../core/clock.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import type { Agent } from "../model/body.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { findAgent, findPlace } from "../model/find.ts";
import { TickContext } from "../model/tick-context.ts";
import { faceTowards } from "../movement/walk.ts";
import { pause, unpause } from "./pause.ts";

function heldByAnother({ id, state }: Agent): Refusal {
  const holder = state.pause?.by;
  return new Refusal(
    "conflict",
    `${quote(id)} is already paused${holder ? ` by ${quote(holder)}` : ""}; wait for that to end`,
  );
}

export const PAUSE_COMMANDS = {
  pause(stage, { agent: id, body: { by = null, face: towards, ttl } }) {
    const agent = findAgent(stage, id);
    const point = towards === undefined ? undefined : findPlace(stage, towards, "face");
    const held = agent.state.pause;
    if (held && (held.by !== by || held.until === NEVER)) throw heldByAnother(agent);
    pause(new TickContext(stage, agent), by, stage.state.tick + stage.world.clock.ticksIn(ttl));
    if (point) faceTowards(stage, agent, point);
    return agent;
  },

  unpause(stage, { agent: id, by }) {
    const agent = findAgent(stage, id);
    if (by !== undefined && agent.state.pause && agent.state.pause.by !== by) throw heldByAnother(agent);
    unpause(new TickContext(stage, agent));
    return agent;
  },
} satisfies CommandHandlers;
