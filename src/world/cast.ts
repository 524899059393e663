import type { Point } from "../../schemas/common.ts";
import type { Entity as EntityDefinition } from "../../schemas/entity.ts";
import type { World as WorldDefinition } from "../../schemas/world.ts";
import { addressProblem } from "../core/ids.ts";
import { LIMITS } from "../core/limits.ts";
import { type MapName, mapOf, onMap, type Position } from "../core/position.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { placeOfShape } from "../model/body.ts";
import { heightProblem, standingOnGround } from "../model/ground.ts";
import { firstMapOf, mapProblem, otherMapProblem } from "../model/maps.ts";
import type { EntityShape } from "../model/state.ts";
import type { AgentSeed, Checker } from "../model/world.ts";
import { checkEntity, checkPlacement } from "../population/entity.ts";
import { checkAgent } from "../population/seed.ts";
import { capacity } from "../population/spawn.ts";
import type { LoadedMap } from "../space/load-map.ts";
import { NavMesh } from "../space/mesh/nav-mesh.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";

type Listing = WorldDefinition["agents"][number];

/** The agents and entities that a world lists, before any of them is compiled. */
export interface Cast {
  readonly entities: readonly { entity: EntityDefinition; path: string }[];
  readonly agents: readonly { agent: Listing; ids: string[]; path: string }[];
  /** Where each id is declared. */
  readonly paths: ReadonlyMap<string, string>;
}

function spellingProblem(id: string): string | undefined {
  if (id === "self") return '"self" is a built-in name; choose another id';
  return id.length > LIMITS.nameLength ? `an id may have at most ${LIMITS.nameLength} characters` : addressProblem(id);
}

export function listCast(definition: WorldDefinition, maps: ReadonlyMap<MapName, LoadedMap>, problems: Problems): Cast {
  const paths = new Map<string, string>();
  const claim = (id: string, path: string) => {
    const other = paths.get(id);
    const advice = path.startsWith("maps.") ? "give one of the maps a `prefix`" : "ids must differ";
    const problem = other ? `${quote(id)} is already the id of ${other}; ${advice}` : spellingProblem(id);
    if (problem) problems.error(pathTo(path, "id"), problem);
    paths.set(id, other ?? path);
  };
  const entities = listEntities(definition, maps, problems);
  for (const { entity, path } of entities) claim(entity.id, path);

  if (entities.filter(({ entity }) => entity.portal).length > LIMITS.portals)
    problems.error("entities", `a scene holds at most ${LIMITS.portals} portals; split it`);
  const total = definition.agents.reduce((sum, { count = 1 }) => sum + count, 0);
  for (const [kind, count] of [
    ["agents", total],
    ["entities", entities.length],
  ] as const) {
    const most = capacity(kind, Math.min(LIMITS.keys, Object.keys(definition.blackboard).length));
    if (count <= most) continue;
    problems.error(kind, `there are ${count} ${kind}, and this scene holds at most ${most}; split it`);
    problems.refuseIfAny();
  }
  const agents = definition.agents.map((agent, i) => {
    const ids =
      agent.count === undefined ? [agent.id] : Array.from({ length: agent.count }, (_, n) => `${agent.id}${n + 1}`);
    const path = pathTo("agents", i);
    for (const id of ids) claim(id, path);
    return { agent, ids, path };
  });
  return { entities, agents, paths };
}

/** The map's objects, then the world's own entities. An entry with the id of an object adds to it. */
function listEntities(
  definition: WorldDefinition,
  maps: ReadonlyMap<MapName, LoadedMap>,
  problems: Problems,
): Cast["entities"] {
  const entities = [...maps].flatMap(([map, { ground, objects }]) =>
    objects.map(({ points: _, ...object }) => ({
      entity: { facing: 0, enabled: true, player: false, ...object, ...(map && { map }) } as EntityDefinition,
      path: pathTo(
        map === undefined ? "map" : pathTo("maps", map),
        ground instanceof NavMesh ? "mesh" : "tiled",
        "objects",
        object.id,
      ),
    })),
  );
  const objectIds = entities.map(({ entity }) => entity.id);
  const drawn = new Map(entities.map((each) => [each.entity.id, each]));
  for (const [i, entry] of definition.entities.entries()) {
    const path = pathTo("entities", i);
    const object = drawn.get(entry.id);
    drawn.delete(entry.id);
    if (object) {
      const { at, tags, blackboard } = object.entity;
      const merged = {
        at: entry.at ?? at,
        tags: [...new Set([...tags, ...entry.tags])],
        blackboard: { ...blackboard, ...entry.blackboard },
      };
      Object.assign(object, { entity: { ...object.entity, ...entry, ...merged }, path });
      continue;
    }
    const hint =
      !entry.at && objectIds.length > 0 ? `, as there is ${unknownName("map object", entry.id, objectIds)}` : "";
    if (!entry.at) problems.error(pathTo(path, "at"), `the entity needs \`at\`, such as [2, 3]${hint}`);
    entities.push({ entity: { ...entry, at: entry.at ?? [0, 0] }, path });
  }
  return entities;
}

export function buildCast(
  cast: Cast,
  checker: Checker,
  ids: ReadonlySet<string>,
): { entities: EntityShape[]; agents: AgentSeed[] } {
  const first = firstMapOf(checker.definition);
  const placed = new Map(cast.entities.map(({ entity: { id, at, facing, map = first } }) => [id, { at, facing, map }]));
  const neighbours = {
    has: (id: string) => ids.has(id),
    ids: () => ids,
    markOf: (id: string) => placed.get(id),
    isAgent: (id: string) => cast.paths.has(id) && !placed.has(id),
  };
  const startOf = ({ at, map }: Listing, path: string): Position => {
    const entity = typeof at === "string" ? placed.get(at) : undefined;
    if (typeof at === "string" && !entity)
      checker.problems.error(pathTo(path, "at"), unknownName("entity", at, placed.keys()));
    const point = entity ? placeOfShape(entity) : typeof at === "string" ? ([0, 0] as Point) : at;
    const start = onMap(point, mapOf(point) ?? map ?? first);
    const problem =
      otherMapProblem(at, start, map) ?? (map === undefined && mapProblem(checker.definition, mapOf(start)));
    if (problem) checker.problems.error(pathTo(path, "map"), problem);
    const tooHigh = !entity && heightProblem(checker.maps, point);
    if (tooHigh) checker.problems.error(pathTo(path, "at"), tooHigh);
    return standingOnGround(checker.maps, start);
  };
  const entities = cast.entities.map(({ entity, path }) =>
    checkPlacement(checker, checkEntity(checker, entity, NO_PARAMS, path, neighbours), path),
  );
  const agents = cast.agents.flatMap(({ agent, ids, path }) => {
    const seed = checkAgent(checker, agent, NO_PARAMS, path);
    const at = startOf(agent, path);
    const { archetype, facing, blackboard, needs, sockets, own } = seed;
    const indexOf = (n: number) => (agent.count === undefined ? 0 : n + 1);
    return ids.map(
      (id, n): AgentSeed => ({
        id,
        archetype,
        index: indexOf(n),
        at,
        facing,
        blackboard,
        needs,
        sockets,
        own,
      }),
    );
  });
  return { entities, agents };
}
