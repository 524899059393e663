import type { Problem } from "../../../schemas/views.ts";
import { startingValue } from "../../blackboard/nodes.ts";
import { LIMITS } from "../../core/limits.ts";
import { mapOf } from "../../core/position.ts";
import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { equal } from "../../core/value.ts";
import { type Agent, Entity } from "../../model/body.ts";
import type { Edit } from "./edit.ts";

type Loss = [path: string, message: string];

const unlisted = (id: string) => `${quote(id)} is no longer listed, and its blackboard has changed since it started`;
const displaced = (id: string) =>
  `${quote(id)} was made at run time, and the world now uses that name for something else`;

/** The data that a live update would drop, once for each path in the world. */
export function lossesOf(edit: Edit): Problem[] {
  const messages = new Map<string, string>();
  for (const [path, message] of allLosses(edit)) {
    if (!messages.has(path)) messages.set(path, message);
    if (messages.size === LIMITS.problems) break;
  }
  return [...messages].map(([path, message]) => ({ path, message }));
}

function* allLosses(edit: Edit): Generator<Loss> {
  const { stage, before, renames } = edit;
  const lostShared = renames.shared.lostOf(before.definition.shared);
  const lostKeys = renames.keys.lostOf(before.definition.blackboard);
  for (const [key, slot] of before.shared) {
    const holdsValue = !equal(stage.state.shared[slot], before.definition.shared[key]);
    if (holdsValue && lostShared.has(key)) yield [pathTo("shared", key), "the key is gone, and it holds a value"];
  }
  for (const { losses } of before.features.all) yield* losses?.(stage, edit.after) ?? [];
  for (const body of stage.bodies.values()) {
    const map = mapOf(stage.positionOf(body));
    const isListed = body instanceof Entity && edit.oldShapes.has(body.id);
    const stays = body instanceof Entity || edit.archetypeOf(body);
    if (map !== undefined && !edit.after.maps.has(map) && stays && !isListed)
      yield [pathTo("maps", map), `the map is gone, and ${quote(body.id)} is on it`];
  }
  for (const entity of stage.entities.values()) yield* lossesOfEntity(edit, entity);
  for (const agent of stage.roster.agents) yield* lossesOfAgent(edit, agent, lostKeys);
}

function* lossesOfEntity(edit: Edit, entity: Entity): Generator<Loss> {
  const { id, shape } = entity;
  const path = pathTo("entities", id);
  const eviction = edit.evictionOf(id, "entities");
  if (eviction === "displaced") yield [path, displaced(id)];
  if (eviction === "unlisted" && !equal(shape.blackboard, edit.oldShapes.get(id)?.blackboard))
    yield [path, unlisted(id)];
  const problem = !eviction && edit.shapeOf(entity).problem;
  if (problem) yield [path, `its spot, service point, portal and slots go, as they no longer compile: ${problem}`];
}

function* lossesOfAgent(edit: Edit, agent: Agent, lostKeys: Set<string>): Generator<Loss> {
  const { id, state } = agent;
  const archetypeName = edit.archetypeNameOf(agent);
  if (archetypeName === null) return;
  const written = [...edit.before.keys].filter(
    ([key, slot]) => !equal(state.keys[slot], startingValue(agent, key, slot)) && edit.renames.keys.of(key) !== null,
  );
  const eviction = edit.evictionOf(id, "agents");
  if (eviction === "displaced") yield [pathTo("agents", id), displaced(id)];
  if (eviction === "unlisted" && written.length > 0) yield [pathTo("agents", id), unlisted(id)];
  if (eviction === "unlisted" && state.relations)
    yield [pathTo("agents", id), `${quote(id)} is no longer listed, and it holds relations`];
  if (eviction) return;

  const archetype = edit.archetypeOf(agent);
  if (!archetype) yield [pathTo("archetypes", archetypeName), `the archetype is gone, and ${quote(id)} has it`];
  for (const [key] of written) {
    if (lostKeys.has(key)) yield [pathTo("blackboard", key), `the key is gone, and it holds a value for ${quote(id)}`];
  }
  for (const [socket, plug] of archetype ? edit.plugsOf(agent, archetype) : []) {
    const problem = edit.problemInPlug(socket, plug);
    if (problem) yield [pathTo("agents", id, "sockets", socket), `what is plugged in no longer compiles: ${problem}`];
  }
}
