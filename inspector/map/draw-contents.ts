import type { Senses } from "../../schemas/agent.ts";
import type { DrawnAgent, DrawnEntity, Floor, MapContents } from "./contents.ts";
import type { Crowd } from "./crowd.ts";
import { box, drawCarried, drawEntity, drawLinks, drawMarks, drawVolumes, sizeOf } from "./draw-entities.ts";
import { Labels } from "./labels.ts";
import { sightCone } from "./sight-cone.ts";
import type { Sprites } from "./sprites.ts";
import { agentRadius, circle, faded, paint, type Surface, trace } from "./surface.ts";

/** With more agents than this in view, paths and names would hide the town, so only the selected agent's are drawn. */
const MAX = { paths: 200, names: 80 };
/** More than `min` agents, of at most `radius` pixels, are drawn by `Crowd`. */
const CROWD = { min: 500, radius: 6 };
const MIN_SCALE_FOR_NAMES = 12;

interface Extras {
  floor: Floor | null;
  sprites: Sprites;
  crowd: Crowd;
  hovered: string | undefined;
}

/** Everything above the ground, from the bottom up. */
export function drawContents(
  surface: Surface,
  contents: MapContents,
  { floor, sprites, crowd, hovered }: Extras,
): void {
  const { camera, palette } = surface;
  const { entities, selected } = contents;
  const radius = agentRadius(camera);
  const agents = contents.agents.filter(({ at }) => camera.shows(at, 2 * radius));
  const agent = contents.agents.find(({ id }) => id === selected);
  const entity = entities.find(({ id }) => id === selected);

  if (agent && contents.senses) drawSenses(surface, agent, contents.senses, floor);
  for (const other of entities) {
    // While a player is selected, every service point's area is shown, so that the user can drag the player into one.
    const isInReach = entity?.player && other.servicePoint;
    if (other === entity || [hovered, agent?.interruptSource].includes(other.id) || isInReach)
      drawVolumes(surface, other);
    if (other === entity || other.id === hovered) drawLinks(surface, other);
  }
  for (const other of entities) if (!other.player && !other.carriedBy) drawEntity(surface, other);
  for (const other of entities) drawMarks(surface, other);

  if (agents.length <= MAX.paths) for (const other of agents) drawPath(surface, other, other === agent);
  if (agent && (agents.length > MAX.paths || !agents.includes(agent))) drawPath(surface, agent, true);

  if (agents.length > CROWD.min && radius <= CROWD.radius) crowd.draw(surface, agents, sprites);
  else for (const { at, facing, colour } of agents) sprites.stamp(surface, at, facing, colour);
  if (agent) sprites.stamp(surface, agent.at, agent.facing, agent.colour);
  for (const other of agents) if (other.badge) drawBadge(surface, other);
  for (const other of entities) if (other.carriedBy) drawCarried(surface, other);
  for (const { player, at, facing = 0 } of entities) if (player) sprites.stamp(surface, at, facing, palette.ink);

  const round = agent ?? (entity?.player ? entity : undefined);
  if (round) circle(surface, round.at, radius * 1.6 + 3);
  else if (entity) box(surface, entity.at, sizeOf(entity, camera).map((side) => side + 8) as [number, number]);
  if (agent || entity) paint(surface, { stroke: palette.accent, width: 2 });

  const inView = entities.filter(({ at, carriedBy }) => !carriedBy && camera.shows(at));
  drawNames(surface, agents, inView, [selected, hovered]);
}

function drawSenses(
  surface: Surface,
  { at, facing, colour }: DrawnAgent,
  { sight, hearing }: Senses,
  floor: Floor | null,
): void {
  if (sight) {
    trace(surface, sightCone(floor, at, facing, sight));
    paint(surface, { fill: faded(colour, 0.15), stroke: faded(colour, 0.45), width: 1 });
  }
  if (hearing) {
    circle(surface, at, hearing.range * surface.camera.scale);
    paint(surface, { stroke: faded(colour, 0.6), dash: [2, 6] });
  }
}

function drawPath(surface: Surface, { at, remainingPath, colour }: DrawnAgent, isSelected: boolean): void {
  const points = remainingPath?.() ?? [];
  const goal = points.at(-1);
  if (!goal) return;
  // Traced from the goal backwards, so that the dashes do not crawl as the agent walks.
  trace(surface, [at, ...points].reverse());
  const stroke = faded(colour, isSelected ? 1 : 0.5);
  paint(surface, isSelected ? { stroke, width: 2.5 } : { stroke, dash: [2, 5] });
  circle(surface, goal, isSelected ? 4 : 2.5);
  paint(surface, { fill: stroke });
}

function drawBadge(surface: Surface, { at, badge }: DrawnAgent): void {
  const { palette, camera } = surface;
  circle(surface, at, agentRadius(camera) + 3);
  paint(surface, {
    stroke: badge === "paused" ? palette.disabled : palette.held,
    width: 2,
    dash: badge === "running" ? [] : [3, 4],
  });
}

function nameOf({ id, map, leadsTo: [end] = [] }: DrawnEntity): string {
  return end ? `${id} → ${end.map === map ? end.id : end.map}` : id;
}

function drawNames(
  surface: Surface,
  agents: DrawnAgent[],
  entities: DrawnEntity[],
  highlighted: (string | undefined)[],
): void {
  const { camera } = surface;
  const labels = new Labels(surface);
  const radius = agentRadius(camera);
  for (const wanted of new Set(highlighted)) {
    const agent = agents.find(({ id }) => id === wanted);
    const { id, at } = agent ?? entities.find(({ id }) => id === wanted) ?? {};
    if (id && at) labels.write(agent?.action ? `${id} · ${agent.action}` : id, at, -radius * 1.6 - 17, "tag");
  }
  if (camera.scale < MIN_SCALE_FOR_NAMES || agents.length > MAX.names) return;
  for (const { id, at } of [...agents, ...entities.filter(({ player }) => player)]) {
    labels.keepClear(at, id === highlighted[0] ? radius * 1.6 + 4 : radius);
  }
  for (const { id, at } of agents) {
    if (!highlighted.includes(id)) labels.write(id, at, -radius - 11, "agent");
  }
  if (entities.length > MAX.names) return;
  for (const { at } of entities.flatMap(({ marks = [] }) => marks)) labels.keepClear(at, radius * 0.7);
  for (const entity of entities) {
    const drop = Math.max(radius, sizeOf(entity, camera)[1] / 2) + 9;
    if (!highlighted.includes(entity.id))
      labels.write(nameOf(entity), entity.at, drop, entity.player ? "agent" : "entity");
  }
}
