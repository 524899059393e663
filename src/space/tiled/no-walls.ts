import type { WorldMap } from "../../../schemas/map.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { readAs, TiledObject } from "./format.ts";
import type { PlacedLayer } from "./layers.ts";
import { flagOf, type Properties, readProperties } from "./properties.ts";
import type { ObjectTemplate } from "./templates.ts";
import type { Tilesets } from "./tilesets.ts";

type MapParts = { layers: PlacedLayer[]; tilesets: Tilesets; templates: ReadonlyMap<unknown, ObjectTemplate> };

const WALL_WORDS = /colli[sd]|solid|block|wall|obst[ar]|barrier|impass|unwalk|no.?walk|fence|building|hitbox/i;
const FLOOR_WORDS = /walk|passable|travers/i;
const NAMES_SHOWN = 8;

/** Warns that nothing on a map blocks, and names what its author probably meant as walls. */
export function warnOfNoWalls(map: MapParts, blocked: WorldMap["blocked"], problems: Problems): void {
  const property = blocked?.property;
  // An empty list of layers is how a world says that its map is meant to be open.
  if (property === undefined && blocked?.layers?.length === 0) return;
  const fixes = likelyFixes(map, property ?? "collides");
  if (property === undefined) {
    const advice = [...fixes, "if the map is meant to be open, set `blocked: { layers: [] }`"].join("; ");
    problems.warn("NothingBlocks", "map.tiled", `nothing on the map blocks, so agents walk through walls; ${advice}`);
  } else {
    const advice = ["spell it as Tiled shows it, capitals too", ...fixes].join("; ");
    const message = `nothing on the map has a true ${quote(property)}, so nothing blocks; ${advice}`;
    problems.warn("NeverMatches", "map.blocked.property", message);
  }
}

function likelyFixes(map: MapParts, property: string): string[] {
  const properties = allProperties(map);
  const flags = (words: RegExp, value: boolean) =>
    properties.flatMap((set) => [...set.keys()].filter((name) => words.test(name) && flagOf(set, name) === value));
  const wallFlags = flags(WALL_WORDS, true).filter((name) => name !== property);
  const floorFlags = flags(FLOOR_WORDS, false).filter((name) => !WALL_WORDS.test(name));
  const layers = map.layers.map(({ name }) => name);
  const wallLayers = layers.filter((name) => WALL_WORDS.test(name));

  const fixes: string[] = [];
  if (wallFlags.length > 0) fixes.push(`if ${list(wallFlags, " or ")} marks walls, name it in \`blocked.property\``);
  if (floorFlags.length > 0)
    fixes.push(`give a true ${quote(property)} to what has a false ${list(floorFlags, " or ")}`);
  if (wallLayers.length > 0)
    fixes.push(`to make whole layers block, set \`blocked: { layers: [${list(wallLayers)}] }\``);
  const [wallClass] = allClasses(map).filter((name) => WALL_WORDS.test(name));
  if (wallClass) fixes.push(`to make a class block, set \`terrain: { ${quote(wallClass)}: { blocks: both } }\``);
  if (map.tilesets.tiles().some(({ hasShapes }) => hasShapes)) {
    fixes.push("to make tiles with collision shapes block, set `blocked: { shapes: true }`");
  }
  if (fixes.length > 0) return fixes;
  const choices = layers.length > 0 ? ` (the map has ${list(layers)})` : "";
  return [`give the walls a true ${quote(property)} property, or list their layers in \`blocked.layers\`${choices}`];
}

function allProperties({ layers, tilesets, templates }: MapParts): Properties[] {
  const ofLayers = layers.flatMap(({ properties, objects, path }) => [
    readProperties(properties, path),
    ...objects.map((item, i) => readProperties(readAs(TiledObject, item, pathTo(path, "objects", i)).properties, path)),
  ]);
  return [...[...tilesets.tiles(), ...templates.values()].map(({ properties }) => properties), ...ofLayers];
}

function allClasses({ layers, tilesets }: MapParts): string[] {
  const objects = layers.flatMap(({ objects, path }) =>
    objects.map((item, i) => readAs(TiledObject, item, pathTo(path, "objects", i))),
  );
  return [...tilesets.tiles().map(({ tag }) => tag), ...objects.map((object) => object.class || object.type)];
}

const list = (names: string[], separator = ", ") =>
  [...new Set(names)].slice(0, NAMES_SHOWN).map(quote).join(separator);
