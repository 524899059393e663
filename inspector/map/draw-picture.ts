import type { Senses } from "../../schemas/agent.ts";
import type { Crowd } from "./crowd.ts";
import { box, drawCarried, drawMarks, drawThing, drawVolumes, sizeOf } from "./draw-things.ts";
import { Labels } from "./labels.ts";
import { circle, faded, figureRadius, type Pen, paint, trace } from "./pen.ts";
import type { Figure, Floor, Picture, Thing } from "./picture.ts";
import { sightCone } from "./sight-cone.ts";
import type { Sprites } from "./sprites.ts";

/** With more than this in view, they would hide the town, so only the selected one's is drawn. */
const MOST = { paths: 200, names: 80 };
/** So many figures, of no more pixels than this, are drawn as a crowd. */
const CROWD = { least: 500, radius: 6 };
const LEAST_SCALE_WITH_NAMES = 12;

interface Extras {
  floor: Floor | null;
  sprites: Sprites;
  crowd: Crowd;
  hovered: string | undefined;
}

/** Everything above the ground, from the bottom up. */
export function drawPicture(pen: Pen, picture: Picture, { floor, sprites, crowd, hovered }: Extras): void {
  const { camera, palette } = pen;
  const { things, selected } = picture;
  const radius = figureRadius(camera);
  const figures = picture.figures.filter(({ at }) => camera.shows(at, 2 * radius));
  const figure = picture.figures.find(({ id }) => id === selected);
  const thing = things.find(({ id }) => id === selected);

  if (figure && picture.senses) drawSenses(pen, figure, picture.senses, floor);
  for (const other of things) {
    // Whoever moves a player wants to see what it would walk into.
    const isInReach = thing?.player && other.servicePoint;
    if (other === thing || [hovered, figure?.drawnBy].includes(other.id) || isInReach) drawVolumes(pen, other);
  }
  for (const other of things) if (!other.player && !other.carriedBy) drawThing(pen, other);
  for (const other of things) drawMarks(pen, other);

  if (figures.length <= MOST.paths) for (const other of figures) drawPath(pen, other, other === figure);
  if (figure && (figures.length > MOST.paths || !figures.includes(figure))) drawPath(pen, figure, true);

  if (figures.length > CROWD.least && radius <= CROWD.radius) crowd.draw(pen, figures, sprites);
  else for (const { at, facing, colour } of figures) sprites.stamp(pen, at, facing, colour);
  if (figure) sprites.stamp(pen, figure.at, figure.facing, figure.colour);
  for (const other of figures) if (other.badge) drawBadge(pen, other);
  for (const other of things) if (other.carriedBy) drawCarried(pen, other);
  for (const { player, at, facing = 0 } of things) if (player) sprites.stamp(pen, at, facing, palette.ink);

  const round = figure ?? (thing?.player ? thing : undefined);
  if (round) circle(pen, round.at, radius * 1.6 + 3);
  else if (thing) box(pen, thing.at, sizeOf(thing, camera).map((side) => side + 8) as [number, number]);
  if (figure || thing) paint(pen, { stroke: palette.accent, width: 2 });

  const inView = things.filter(({ at, carriedBy }) => !carriedBy && camera.shows(at));
  drawNames(pen, figures, inView, [selected, hovered]);
}

function drawSenses(pen: Pen, { at, facing, colour }: Figure, { sight, hearing }: Senses, floor: Floor | null): void {
  if (sight) {
    trace(pen, sightCone(floor, at, facing, sight));
    paint(pen, { fill: faded(colour, 0.15), stroke: faded(colour, 0.45), width: 1 });
  }
  if (hearing) {
    circle(pen, at, hearing.range * pen.camera.scale);
    paint(pen, { stroke: faded(colour, 0.6), dash: [2, 6] });
  }
}

function drawPath(pen: Pen, { at, ahead, colour }: Figure, isSelected: boolean): void {
  const points = ahead?.() ?? [];
  const goal = points.at(-1);
  if (!goal) return;
  // From the goal backwards, so that the dashes lie still while the agent walks.
  trace(pen, [at, ...points].reverse());
  const stroke = faded(colour, isSelected ? 1 : 0.5);
  paint(pen, isSelected ? { stroke, width: 2.5 } : { stroke, dash: [2, 5] });
  circle(pen, goal, isSelected ? 4 : 2.5);
  paint(pen, { fill: stroke });
}

function drawBadge(pen: Pen, { at, badge }: Figure): void {
  const { palette, camera } = pen;
  circle(pen, at, figureRadius(camera) + 3);
  paint(pen, {
    stroke: badge === "paused" ? palette.disabled : palette.held,
    width: 2,
    dash: badge === "running" ? [] : [3, 4],
  });
}

function drawNames(pen: Pen, figures: Figure[], things: Thing[], singledOut: (string | undefined)[]): void {
  const { camera } = pen;
  const labels = new Labels(pen);
  const radius = figureRadius(camera);
  for (const wanted of new Set(singledOut)) {
    const figure = figures.find(({ id }) => id === wanted);
    const { id, at } = figure ?? things.find(({ id }) => id === wanted) ?? {};
    if (id && at) labels.write(figure?.doing ? `${id} · ${figure.doing}` : id, at, -radius * 1.6 - 17, "tag");
  }
  if (camera.scale < LEAST_SCALE_WITH_NAMES || figures.length > MOST.names) return;
  for (const { id, at } of [...figures, ...things.filter(({ player }) => player)]) {
    labels.keepClear(at, id === singledOut[0] ? radius * 1.6 + 4 : radius);
  }
  for (const { id, at } of figures) {
    if (!singledOut.includes(id)) labels.write(id, at, -radius - 11, "agent");
  }
  if (things.length > MOST.names) return;
  for (const { at } of things.flatMap(({ marks = [] }) => marks)) labels.keepClear(at, radius * 0.7);
  for (const thing of things) {
    const drop = Math.max(radius, sizeOf(thing, camera)[1] / 2) + 9;
    if (!singledOut.includes(thing.id)) labels.write(thing.id, thing.at, drop, thing.player ? "agent" : "entity");
  }
}
