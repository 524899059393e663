import { childNamed, childrenNamed, type XmlElement } from "./xml.ts";

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** Converts a TMX, TSX or TX file to the shape of Tiled's JSON, so that one reader serves both. Numbers stay text. */
export function asTiledJson(root: XmlElement): object {
  if (root.name === "tileset") return { ...tileset(root), type: "tileset" };
  if (root.name === "template") {
    const [original] = childrenNamed(root, "object").map(object);
    return { type: "template", object: original, tileset: childNamed(root, "tileset")?.attributes };
  }
  const tilesets = childrenNamed(root, "tileset").map(tileset);
  return { ...root.attributes, type: root.name, tilesets, layers: layersIn(root) };
}

function tileset(element: XmlElement): object {
  const tiles = childrenNamed(element, "tile").map((tile) => ({
    ...withProperties(tile),
    imagewidth: childNamed(tile, "image")?.attributes.width,
    imageheight: childNamed(tile, "image")?.attributes.height,
    objectgroup: { objects: childrenNamed(childNamed(tile, "objectgroup"), "object") },
  }));
  return { ...element.attributes, tileoffset: childNamed(element, "tileoffset")?.attributes, tiles };
}

function layersIn(parent: XmlElement): object[] {
  return parent.children.flatMap((element) => {
    const type = LAYER_TYPES.get(element.name);
    if (!type) return [];
    const objects = childrenNamed(element, "object").map(object);
    return {
      ...withProperties(element),
      ...layerData(childNamed(element, "data")),
      type,
      objects,
      layers: layersIn(element),
    };
  });
}

function layerData(data: XmlElement | undefined): object {
  if (!data) return {};
  const contentOf = (element: XmlElement) => (data.attributes.encoding ? element.text : (element.gids ?? []));
  const chunks = childrenNamed(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: contentOf(chunk) }));
  // An infinite map's empty layer has neither chunks nor tiles.
  const hasTiles = data.gids !== undefined || data.text.trim() !== "";
  return { ...data.attributes, ...(hasTiles && chunks.length === 0 ? { data: contentOf(data) } : { chunks }) };
}

function object(element: XmlElement): object {
  const [polygon, polyline] = ["polygon", "polyline"].map((name) =>
    childNamed(element, name)?.attributes.points?.trim().split(/\s+/).map(vertex),
  );
  const [ellipse, capsule, point] = ["ellipse", "capsule", "point"].map((name) => childNamed(element, name) && true);
  return { ...withProperties(element), polygon, polyline, ellipse, capsule, point };
}

function vertex(pair: string): object {
  const [x, y] = pair.split(",");
  return { x, y };
}

function withProperties(element: XmlElement): object {
  return { ...element.attributes, properties: propertiesOf(element) };
}

function propertiesOf(element: XmlElement): object[] {
  return childrenNamed(childNamed(element, "properties"), "property").map(property);
}

function property(element: XmlElement): object {
  const { name, type, value = element.text } = element.attributes;
  switch (type) {
    case "bool":
      return { name, type, value: value === "true" || value === "1" };
    case "int":
    case "float":
    case "object":
      return { name, type, value: Number(value) };
    case "class":
      return { name, type, members: propertiesOf(element) };
    case "list":
      return { name, type, value: childrenNamed(element, "item").map(property) };
    default:
      return { name, type, value };
  }
}
