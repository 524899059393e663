import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { isObject } from "../../core/value.ts";
import { readDocument } from "../../document/read.ts";
import { MapError, reasonOf } from "../map-error.ts";
import { asTiledJson } from "./tmx.ts";
import { parseXml } from "./xml.ts";

// The parts of Tiled's JSON that matter here. Other keys are ignored, so files from later versions load.

const fromText = (value: unknown) => (typeof value === "string" && value.trim() !== "" ? Number(value) : value);
const Pixels = z.preprocess(fromText, z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate));
const Integer = z.preprocess(fromText, z.int().min(-LIMITS.coordinate).max(LIMITS.coordinate));
const Count = z.preprocess(fromText, z.int().min(0));
const TileSide = z.preprocess(fromText, z.number().min(1).max(LIMITS.coordinate));
const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? "");
const Vertex = z.object({ x: Pixels, y: Pixels });

/** Items are checked later, one by one, so that a list of a million bad items costs one error. */
const List = z.custom<unknown[]>(Array.isArray, "expected a list");

/** Before Tiled 1.2, properties and tiles were objects by name or id, not lists. */
const listOrKeyed = (item: (key: string, value: unknown) => object) =>
  z.preprocess(
    (value) => (isObject(value) ? Object.entries(value).map((entry) => item(...entry)) : (value ?? [])),
    List,
  );

const Properties = listOrKeyed((name, value) => ({ name, value }));

export const Property = z.object({
  name: Text,
  type: Text,
  /** The name of its custom class or enum. */
  propertytype: Text,
  value: z.unknown().optional(),
  /** A class's members as typed properties. Only XML has these: Tiled's JSON gives bare values, in `value`. */
  members: List.optional(),
});

/** A project spells `propertyType` with a capital, and a map without. */
const ClassMember = z.object({ name: Text, type: Text, propertyType: Text, propertytype: Text });
export type ClassMember = z.infer<typeof ClassMember>;

export const PropertyTypes = z.array(z.object({ name: Text, members: z.array(ClassMember).default([]) }));

export const Tile = z.object({
  id: Count,
  type: Text,
  class: Text,
  // In a collection of images, a tile has its own size: that of its image, or of a part of the image.
  width: Pixels.default(0),
  height: Pixels.default(0),
  imagewidth: Pixels.default(0),
  imageheight: Pixels.default(0),
  properties: Properties.default([]),
  objectgroup: z.object({ objects: List.default([]) }).optional(),
});

export const Tileset = z.object({
  objectalignment: Text,
  tilewidth: Pixels.default(0),
  tileheight: Pixels.default(0),
  tileoffset: Vertex.partial().default({}),
  tiles: listOrKeyed((id, tile) => ({ ...(isObject(tile) ? tile : {}), id })).default([]),
  tileproperties: listOrKeyed((id, properties) => ({ id, properties })).default([]),
});

export const TilesetRef = z.object({ firstgid: Count, source: z.string().optional() });

const TileData = z.union([z.string(), List], "expected a list of tiles, or base64 text");

export const Chunk = z.object({ x: Integer, y: Integer, width: Count, height: Count, data: TileData });
export type Chunk = z.infer<typeof Chunk>;

export const Layer = z.object({
  type: z.string(),
  name: Text,
  offsetx: Pixels.default(0),
  offsety: Pixels.default(0),
  properties: Properties.default([]),
  width: Count.optional(),
  height: Count.optional(),
  encoding: Text,
  compression: Text,
  data: TileData.optional(),
  chunks: List.default([]),
  objects: List.default([]),
  layers: List.default([]),
});
export type Layer = z.infer<typeof Layer>;

export const TiledObject = z.object({
  id: Count.optional(),
  name: Text,
  type: Text,
  class: Text,
  template: z.string().optional(),
  gid: Count.optional(),
  x: Pixels.default(0),
  y: Pixels.default(0),
  width: Pixels.default(0),
  height: Pixels.default(0),
  rotation: Pixels.default(0),
  point: z.boolean().optional(),
  ellipse: z.boolean().optional(),
  capsule: z.boolean().optional(),
  polygon: List.optional(),
  polyline: List.optional(),
  properties: Properties.default([]),
});
export type TiledObject = z.infer<typeof TiledObject>;

export const Template = z.object({ object: TiledObject, tileset: TilesetRef.optional() });

export const TiledMap = z.object({
  orientation: z.string().default("orthogonal"),
  infinite: z
    .unknown()
    .optional()
    .transform((value) => value === true || value === "1" || value === 1),
  width: Count,
  height: Count,
  tilewidth: TileSide,
  tileheight: TileSide,
  tilesets: List.default([]),
  layers: List,
});
export type TiledMap = z.infer<typeof TiledMap>;

export function readAs<T>(schema: z.ZodType<T>, value: unknown, path: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const keys = issue?.path.map((key) => (typeof key === "number" ? key : String(key))) ?? [];
  const reason = issue?.message.replace("Invalid input: ", "");
  throw new MapError(
    pathTo(path, ...keys),
    `this is not as Tiled writes it (${reason}); save the file from Tiled again`,
  );
}

export const readVertices = (list: unknown[], path: string) =>
  list.map((item, i) => readAs(Vertex, item, pathTo(path, i)));

/** A map, tileset or template, given as JSON or as the text of either format, in the shape of the JSON. */
export function readFile(given: unknown, what: "map" | "tileset" | "template", path: string): Record<string, unknown> {
  const file = typeof given === "string" ? parseText(given.trim(), what, path) : given;
  if (!isObject(file)) throw new MapError(path, `expected a Tiled ${what}: its JSON, or the text of its file`);
  const otherFormat = describeOtherFormat(file);
  if (otherFormat) throw new MapError(path, otherFormat);
  if (file.type !== undefined && file.type !== what) {
    const places = "the map goes in `map.tiled`, tilesets in `map.tilesets` and templates in `map.templates`";
    throw new MapError(path, `this is not a Tiled ${what}; ${places}`);
  }
  return file;
}

/** A project, or its exported types, given as JSON or as text. */
export const readProject = (given: unknown, path: string): unknown =>
  typeof given === "string" ? parseText(given.trim(), "project", path) : given;

/** Recognises the files that people mistake for a Tiled map, and says what to give instead. */
function describeOtherFormat(file: Record<string, unknown>): string | undefined {
  if ("layerInstances" in file || ("jsonVersion" in file && "defs" in file) || "__header__" in file) {
    const fix = "turn on the Tiled export in LDtk's project settings, save, and give the .tmx of one level";
    return `this is an LDtk file, not a Tiled map; ${fix}, with its wall layer in \`blocked.layers\``;
  }
  if (file.type === "world" || (!("layers" in file) && ("maps" in file || "patterns" in file))) {
    const [first] = Array.isArray(file.maps) ? file.maps : [];
    const example = isObject(first) && typeof first.fileName === "string" ? `, such as ${quote(first.fileName)}` : "";
    return `this is a Tiled .world file, which only lists maps; give one of those maps${example}`;
  }
  if ("folders" in file && "extensionsPath" in file) {
    return "this is a Tiled project, which holds no map; give the map's own .tmx or .tmj file";
  }
  return undefined;
}

function parseText(text: string, what: string, path: string): unknown {
  if (text === "") throw new MapError(path, `the ${what}'s file is empty; save it from Tiled again`);
  const isXml = text.startsWith("<");
  if (!isXml && !/^(?:\{|\[\s*[{\]]|\/[/*])/.test(text)) {
    throw new MapError(
      path,
      `${quote(text)} is neither JSON nor XML; give the contents of the ${what}'s file, not its name`,
    );
  }
  try {
    return isXml ? asTiledJson(parseXml(text)) : readDocument(text, "json");
  } catch (error) {
    throw new MapError(
      path,
      `the ${what}'s ${isXml ? "XML" : "JSON"} cannot be read (${reasonOf(error)}); save it from Tiled again`,
    );
  }
}
