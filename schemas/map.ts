import { z } from "zod";
import { Data, Name } from "./common.ts";

export const WorldMap = z.strictObject({
  rows: z.array(z.string()).optional().describe("A grid in which # blocks."),
  tiled: Data.optional().describe("A Tiled map: its JSON, or its text in either format."),
  tilesets: z.record(z.string(), Data).optional().describe("External tilesets, by the name that the map gives them."),
  templates: z.record(z.string(), Data).optional().describe("Object templates, by the name that the map gives them."),
  blocked: z
    .strictObject({
      layers: z.array(z.string()).optional(),
      property: Name.optional(),
      shapes: z.boolean().optional().describe("True: a tile with shapes from Tiled's collision editor blocks too."),
    })
    .optional()
    .describe('By default, tiles with a true `collides` property and layers named like "collision".'),
  like: Name.optional().describe("In `maps`: another map, of which this is a copy."),
  prefix: Name.optional().describe("Goes before the id of each of the map's objects."),
});
export type WorldMap = z.infer<typeof WorldMap>;
