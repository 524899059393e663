import type { Point } from "../../../schemas/common.ts";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { unknownName } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { Layer, readAs, type TiledMap } from "./format.ts";
import { flagOf, readProperties } from "./properties.ts";

/** A layer, with the name, offset and blocking that it inherits from its groups. */
export type PlacedLayer = Layer & {
  path: string;
  /** As `Group/Inner group/Layer`. */
  fullName: string;
  /** In pixels. */
  offset: Point;
  /** Whether everything on the layer blocks. */
  blocks: boolean;
  /** The kind of terrain that everything on the layer is, if any. */
  kind: number | undefined;
};

export type BlockingRule = { layers: string[] | undefined; property: string };

const MAX_LAYERS = 1_024;

/** "Collisions", "wall_colliders" and "CasinoCollision" match; "No collision" and "DecorNonColliding" do not. */
function isNamedLikeCollision(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2");
  return /colli[sd]/i.test(name) && !/(?<![a-z])(?:no[nt]?|un|without)[ _-]?colli/i.test(words);
}

/** Every layer of a map, groups and their contents alike. Hidden layers count: collision layers are usually hidden. */
export function placeLayers(map: TiledMap, rule: BlockingRule, kinds: ReadonlyMap<string, number>): PlacedLayer[] {
  const placed: PlacedLayer[] = [];
  const listed = rule.layers && new Set(rule.layers);

  function place(items: unknown[], group: PlacedLayer | undefined, depth: number): void {
    for (const [i, item] of items.entries()) {
      const path = pathTo(group?.path ?? "map.tiled", "layers", i);
      if (placed.length === MAX_LAYERS || depth > LIMITS.treeDepth) {
        throw new MapError(
          "map.tiled",
          `the limit is ${MAX_LAYERS} layers, in groups ${LIMITS.treeDepth} deep; merge some`,
        );
      }
      const layer = readAs(Layer, item, path);
      const fullName = group ? `${group.fullName}/${layer.name}` : layer.name;
      const isChosen = listed ? listed.has(layer.name) || listed.has(fullName) : isNamedLikeCollision(layer.name);
      const isFlagged = flagOf(readProperties(layer.properties, path), rule.property);
      const blocks = Boolean(group?.blocks || isChosen || isFlagged);
      const kind = kinds.get(fullName) ?? kinds.get(layer.name) ?? group?.kind;
      const [x, y] = group?.offset ?? [0, 0];
      const entry: PlacedLayer = {
        ...layer,
        path,
        fullName,
        blocks,
        kind,
        offset: [x + layer.offsetx, y + layer.offsety],
      };
      placed.push(entry);
      place(layer.layers, entry, depth + 1);
    }
  }
  place(map.layers, undefined, 0);

  const names = new Set(placed.flatMap(({ name, fullName }) => [name, fullName]));
  for (const [i, name] of rule.layers?.entries() ?? []) {
    if (!names.has(name)) throw new MapError(pathTo("map.blocked.layers", i), unknownName("layer", name, names));
  }
  return placed;
}
