import { type Node, PropertyType, type Scene } from "@gltf-transform/core";
import type { JsonObject } from "../../../schemas/common.ts";
import { bearing, tidy } from "../../core/geometry.ts";
import { LIMITS } from "../../core/limits.ts";
import { asPoint } from "../../core/position.ts";
import { quote } from "../../core/suggest.ts";
import { isObject } from "../../core/value.ts";
import { MapError } from "../../space/map-error.ts";
import { type MapObject, numberRepeats } from "../../space/map-object.ts";

const isEmptyNode = (node: Node): boolean =>
  !node.getMesh() &&
  !node.getCamera() &&
  !node.getExtension("KHR_lights_punctual") &&
  !node.listParents().some(({ propertyType }) => propertyType === PropertyType.SKIN);

/** A scene's named empty nodes. Each faces along its own Z, which is the front in glTF. */
export function objectsIn(scene: Scene): MapObject[] {
  const nodes: Node[] = [];
  scene.traverse((node) => node.getName().trim() !== "" && isEmptyNode(node) && nodes.push(node));
  if (nodes.length > LIMITS.entities) throw refuse(`the limit is ${LIMITS.entities} named empty nodes; remove some`);
  const ids = numberRepeats(nodes.map(nameOf), "map.mesh");
  return nodes.map((node, i) => {
    const matrix = node.getWorldMatrix();
    const [x, height, y] = node.getWorldTranslation().map((n) => tidy(Number(n.toFixed(4)))) as [
      number,
      number,
      number,
    ];
    const extras = node.getExtras();
    const blackboard = isObject(extras) ? (extras as JsonObject) : {};
    const facing = Number(bearing([0, 0], [matrix[8], matrix[10]]).toFixed(3));
    return { id: ids[i] as string, at: asPoint(x, y, height), tags: tagsOf(blackboard), facing, blackboard };
  });
}

const refuse = (message: string) => new MapError("map.mesh", message);

function nameOf(node: Node): string {
  const name = node.getName().trim();
  if (name.length <= LIMITS.nameLength) return name;
  throw refuse(`the name of the node ${quote(name)} is over ${LIMITS.nameLength} characters; shorten it`);
}

/** A custom property in Blender cannot be a list of text, so tags may be one text with commas. */
function tagsOf({ tags }: JsonObject): string[] {
  const listed = typeof tags === "string" ? tags.split(",") : Array.isArray(tags) ? tags : [];
  const names = listed.flatMap((tag) => (typeof tag === "string" ? tag.trim() : []));
  return [...new Set(names.filter((name) => name !== "" && name.length <= LIMITS.nameLength))].slice(0, LIMITS.tags);
}
