import { z } from "zod";
import { Data, Facing, type Json, Name, Point, Values } from "./common.ts";

export const Blocks = z.enum(["walking", "sight", "both", "none"]);
export type Blocks = z.infer<typeof Blocks>;

const TerrainKind = z.strictObject({
  cost: z.number().min(0.001).max(1_000_000).optional().describe("For each tile walked; 1 by default."),
  blocks: Blocks.optional().describe("If given, it replaces a wall underneath, as a bridge does."),
});

/** A level as triangles, in glTF's axes: Y is up, and lengths are in metres. */
export interface Geometry {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle, anticlockwise when seen from outside. By default, the vertices in order. */
  indices?: ArrayLike<number>;
  /** Runs of `indices` that have a name, for `terrain`. Where runs overlap, the last whose name is in `terrain` wins. */
  groups?: readonly { name: string; start: number; count: number }[];
}

const Walker = z.strictObject({
  radius: z.number().min(0.05).max(10).optional().describe("How far it keeps from walls; 0.3 by default."),
  height: z.number().min(0.2).max(20).optional().describe("The headroom that it needs; 1.8 by default."),
  climb: z.number().min(0).max(10).optional().describe("The highest step; 0.4 by default."),
  slope: z.number().min(0).max(85).optional().describe("The steepest ramp, in degrees; 45 by default."),
});

/** A level as it is stored and sent; docs/formats.md describes it. */
export const BakedMesh = z.strictObject({
  format: z.int(),
  settings: z.string(),
  objects: z.array(
    z.strictObject({ id: Name, at: Point, tags: z.array(Name), facing: Facing.optional(), blackboard: Values }),
  ),
  unmatched: z.array(z.string()),
  polygons: z.string(),
  corners: z.string(),
  occluders: z.string(),
});
export type BakedMesh = z.infer<typeof BakedMesh>;

export const WorldMap = z.strictObject({
  rows: z.array(z.string()).optional().describe("A grid in which # blocks."),
  tiled: Data.optional().describe("A Tiled map: its JSON, or its text in either format."),
  mesh: (Data as z.ZodType<Json, Json | Geometry | BakedMesh>)
    .optional()
    .describe("A level in three dimensions: a .glb or .gltf file, or { positions, indices }."),
  walker: Walker.optional().describe("Who must fit on a `mesh`, in metres; by default a person."),
  tilesets: z.record(z.string(), Data).optional().describe("External tilesets, by the name that the map gives them."),
  templates: z.record(z.string(), Data).optional().describe("Object templates, by the name that the map gives them."),
  project: Data.optional().describe("The Tiled project, for which members of a class refer to objects."),
  blocked: z
    .strictObject({
      layers: z.array(z.string()).optional(),
      property: Name.optional(),
      shapes: z.boolean().optional().describe("True: a tile with shapes from Tiled's collision editor blocks too."),
      edges: z.boolean().optional().describe("True: a line along the grid is a wall between cells, and fills none."),
    })
    .optional()
    .describe('By default, tiles with a true `collides` property and layers named like "collision".'),
  terrain: z
    .record(z.string(), TerrainKind)
    .optional()
    .describe("Kinds of ground, by character of `rows`, a Tiled layer or tile class, or a glTF material or node."),
  smooth: z.boolean().optional().describe("True: paths go at any angle."),
  like: Name.optional().describe("In `maps`: another map, of which this is a copy."),
  prefix: Name.optional().describe("Goes before the id of each of the map's objects."),
});
export type WorldMap = z.infer<typeof WorldMap>;

const MeshView = z.object({
  walker: Walker.required(),
  polygons: z
    .array(z.object({ corners: z.array(Point), terrain: z.string().optional() }))
    .describe("Where a walker's centre can be. Each is flat and convex."),
  walls: z.array(z.tuple([Point, Point])).describe("The outline of the polygons, as the ends of each line."),
  costs: z.record(z.string(), z.number()).describe("Of each kind of terrain."),
});
export type MeshView = z.infer<typeof MeshView>;

export const GridView = z.object({
  name: z.string().optional().describe("Only in a world that has `maps`."),
  maps: z.array(z.string()).optional().describe("The names of all of that world's maps."),
  left: z.int(),
  top: z.int(),
  rows: z.array(z.string()).describe("A grid in which # blocks walking."),
  terrain: z
    .object({
      rows: z.array(z.string()).describe("The same grid: . is plain ground, # a wall, and the rest are in `kinds`."),
      kinds: z.record(z.string(), z.object({ name: z.string(), cost: z.number(), blocks: Blocks })),
    })
    .optional(),
  edges: z
    .array(z.string())
    .optional()
    .describe("The same grid, as digits: 1 is a wall along a cell's top, 2 one along its left side, and 3 both."),
  mesh: MeshView.optional().describe("Only for a map that is a mesh, which has no rows."),
});
export type GridView = z.infer<typeof GridView>;
