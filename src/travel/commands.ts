import type { AnyCommandType, CheckedCommand } from "../../schemas/commands.ts";
import type { Place } from "../../schemas/common.ts";
import type { SavedAgent } from "../../schemas/save.ts";
import type { Departure, Origin, Traveller } from "../../schemas/travel.ts";
import { LIMITS } from "../core/limits.ts";
import { mapOf, onMap, toPoint } from "../core/position.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { own } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { agentView } from "../model/features.ts";
import { checkRoom, findAgent, findPlace } from "../model/find.ts";
import { onKnownMap } from "../model/maps.ts";
import { renamedAgent, renamesIn } from "../model/renames.ts";
import { raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { Params } from "../model/state.ts";
import { sizeOfValues } from "../model/stored-size.ts";
import type { World } from "../model/world.ts";
import { stepAside } from "../movement/personal-space.ts";
import { checkSavedAgent, checkSavedEntity } from "../population/saved.ts";
import { addAgent, addEntity, checkNewcomer } from "../population/spawn.ts";
import { depart, noteTravelled, settleDeparture } from "./depart.ts";
import { setOrigin } from "./state.ts";

/** An offer to a frozen agent is declined, as to any paused one. */
const HARMLESS: readonly AnyCommandType[] = ["offer", "leasedOffer"];

export function checkNotFrozen(stage: Stage, command: CheckedCommand<AnyCommandType>): void {
  if (stage.state.departures.length === 0 || HARMLESS.includes(command.type)) return;
  const id = "agent" in command ? command.agent : "entity" in command ? command.entity : undefined;
  const body = id === undefined ? undefined : stage.bodies.get(id);
  if (body && stage.isFrozen(body))
    throw new Refusal("conflict", `${quote(body.id)} is leaving for another scene; ask for it there in a moment`);
}

function split<T>(
  record: Record<string, T>,
  fits: (name: string, value: T) => boolean,
): [Record<string, T>, Record<string, T>] {
  const parts: [[string, T][], [string, T][]] = [[], []];
  for (const entry of Object.entries(record)) parts[fits(...entry) ? 0 : 1].push(entry);
  return [Object.fromEntries(parts[0]), Object.fromEntries(parts[1])];
}

/**
 * Moves what this world declares out of a traveller's baggage, and the rest into it, so that nothing is lost on the way
 * through.
 */
function repacked(world: World, saved: SavedAgent): SavedAgent {
  const { baggage } = saved;
  const ownNeeds = own(world.definition.archetypes, saved.archetype)?.needs ?? [];
  const isKey = (key: string) => world.keys.has(key);
  const [blackboard, otherKeys] = split({ ...baggage?.blackboard, ...saved.blackboard }, isKey);
  const [needs, otherNeeds] = split({ ...baggage?.needs, ...saved.needs }, (name) => ownNeeds.includes(name));
  const [sockets, otherSockets] = split({ ...baggage?.sockets, ...saved.sockets }, (name, { node, params }) => {
    const problems = new Problems();
    world.compiler.checker(problems).plug(node, params as Params, name);
    return problems.errors.length === 0;
  });
  const left = { blackboard: otherKeys, needs: otherNeeds, sockets: otherSockets };
  const hasBaggage = Object.values(left).some((part) => Object.keys(part).length > 0);
  return {
    ...saved,
    blackboard,
    starting: split(saved.starting, isKey)[0],
    needs,
    sockets,
    baggage: hasBaggage ? left : undefined,
  };
}

/** Adds a traveller and what it carries to the scene. If it throws, nothing has changed. */
export function admit(stage: Stage, traveller: Traveller, at: Place | null, origin: Origin | null): Agent {
  const { world } = stage;
  const { id } = traveller.agent;
  checkNewcomer(stage, id, "agents");
  for (const item of traveller.carried) checkNewcomer(stage, item.id, "entities");
  if (stage.entities.size + traveller.carried.length > LIMITS.entities)
    throw new Refusal("conflict", "there is no room for what it carries");
  const problems = new Problems();
  const checker = world.compiler.checker(problems);
  const { agent: sent } = traveller;
  const start = at ? findPlace(stage, at, "at") : onKnownMap(world, onMap(sent.at, sent.map));
  const place = { at: toPoint(start), map: mapOf(start) };
  const saved = {
    ...repacked(world, renamedAgent(renamesIn(world.definition), traveller.agent)),
    ...place,
  };
  const makeAgent = checkSavedAgent(world, checker, saved, "", traveller);
  const makeItems = traveller.carried.map((item, i) =>
    checkSavedEntity(checker, { ...item, map: place.map, carriedBy: id }, pathTo("carried", i)),
  );
  problems.refuseIfAny();
  checkRoom(stage, sizeOfValues([saved, ...traveller.carried].flatMap(({ blackboard }) => Object.values(blackboard))));

  const state = makeAgent(
    stage,
    traveller.carried.map((item) => item.id),
  );
  for (const { travel } of world.features.agentParts) travel?.read(state, traveller, stage);
  const agent = addAgent(stage, state);
  stepAside(stage, agent);
  for (const body of [agent, ...makeItems.map((make) => addEntity(stage, make(stage)))]) setOrigin(body, origin);
  noteTravelled(stage.state, traveller, false);
  return agent;
}

export const TRAVEL_COMMANDS = {
  travel: (stage, { agent, body: { to, at = null, map } }) =>
    depart(stage, findAgent(stage, agent), to, Array.isArray(at) ? onMap(at, map) : at) as Departure,

  settleDeparture(stage, { departure: id, refusal }): undefined {
    const departure = stage.state.departures.find((each) => each.id === id);
    if (departure) settleDeparture(stage, departure, refusal);
  },

  arrive(stage, { body: { traveller, at, from = null, origin = null } }) {
    const agent = admit(stage, traveller, at ?? null, origin);
    stage.emit(agent, { type: "agent.spawned" });
    raiseSignal(stage, agent, "arrived", { from });
    return agentView(stage, agent);
  },
} satisfies CommandHandlers;
