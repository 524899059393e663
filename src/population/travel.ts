import type { Place } from "../../schemas/common.ts";
import type { Departure, Traveller } from "../../schemas/travel.ts";
import { NEVER } from "../core/clock.ts";
import { mapValues, own } from "../core/value.ts";
import type { Agent, Entity } from "../model/body.ts";
import { callElection, raise } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import { Turn } from "../model/turn.ts";
import { unpause } from "./pause.ts";
import { savedAgent, savedEntity } from "./saved.ts";
import { standDown } from "./stand-down.ts";

/** Seconds for which a `travel` node fails after a refusal, so that a loop does not ask on every tick. */
const TURNED_AWAY_FOR = 60;

const carriedBy = (stage: Stage, { state }: Agent): Entity[] =>
  state.carrying.flatMap((id) => stage.entities.get(id) ?? []);

function travellerOf(stage: Stage, agent: Agent): Traveller {
  const { clock } = stage.world;
  const { state, archetype } = agent;
  const now = agent.ownTick(stage.state.tick);
  const saved = savedAgent(stage, agent);
  // What its archetype plugged in is the destination's to say.
  const plugs = Object.entries(saved.sockets ?? {}).filter(
    ([name]) => own(archetype.sockets, name)?.key !== state.sockets[name]?.key,
  );
  return {
    version: 1,
    agent: { ...saved, sockets: Object.fromEntries(plugs) },
    emptied: Object.keys(archetype.sockets).filter((name) => !own(state.sockets, name)),
    carried: carriedBy(stage, agent).map((item) => savedEntity(stage, item)),
    endings: state.endings.map(({ kind, source, tick }) => ({
      kind,
      source,
      ago: clock.secondsIn(stage.state.tick - tick),
    })),
    cooling: mapValues(state.cooling, (until) => clock.secondsIn(Math.max(0, until - now))),
  };
}

/** Ends all that an agent is doing, copies it for its destination, and freezes it until that gives its verdict. */
export function depart(stage: Stage, agent: Agent, to: string, at: Place | null): Departure | undefined {
  const { state } = agent;
  const scene = stage.state;
  if (agent.gone || state.departure !== null) return undefined;
  if (state.pause?.until !== NEVER) unpause(new Turn(stage, agent));
  standDown(stage, agent);
  if (agent.gone) return undefined;
  const departure = {
    id: `${scene.orderPrefix}journey${++scene.departuresMade}`,
    agent: agent.id,
    to,
    at,
    traveller: travellerOf(stage, agent),
  };
  scene.departures = [...scene.departures, departure];
  state.departure = departure.id;
  state.pause ??= { since: scene.tick, by: null, until: NEVER, facing: state.facing };
  stage.changed(agent);
  stage.emit(agent, { type: "travel.started", to });
  return departure;
}

/** With no `refusal` the agent is elsewhere now, and goes from here with what it carries. */
export function settleDeparture(stage: Stage, departure: Departure, refusal: string | undefined): void {
  const { tick } = stage.state;
  stage.state.departures = stage.state.departures.filter((each) => each !== departure);
  const agent = stage.agent(departure.agent);
  // A live update or a save may have replaced it meanwhile.
  if (agent?.state.departure !== departure.id) return;
  if (refusal === undefined) {
    for (const body of [...carriedBy(stage, agent), agent]) stage.remove(body);
    return;
  }
  const { state } = agent;
  const { to, traveller } = departure;
  state.departure = null;
  state.turnedAway = { by: to, until: tick + stage.world.clock.ticksIn(TURNED_AWAY_FOR) };
  if (!traveller.agent.paused) {
    state.pausedTicks += tick - (state.pause?.since ?? tick);
    state.pause = null;
  }
  stage.changed(agent);
  stage.emit(agent, { type: "travel.refused", to, message: refusal });
  raise(stage, agent, "travelRefused", { to, message: refusal });
  callElection(stage, agent);
}
