import { BakedMesh, type WorldMap } from "../../../schemas/map.ts";
import { LIMITS } from "../../core/limits.ts";
import { Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { isObject } from "../../core/value.ts";
import { salvage } from "../../document/validate.ts";
import { MapError } from "../map-error.ts";
import type { MapObject } from "../map-object.ts";
import type { Terrain } from "../terrain.ts";
import { decodePolygons, MESH_FORMAT, settingsOf, walkerOf } from "./format.ts";
import { NavMesh } from "./nav-mesh.ts";

const BAKE = "send the world with `townsfolk push`, or pass it through `bakeWorld`";

/** Reads a map whose `mesh` has been baked. */
export function readMesh(
  map: WorldMap,
  terrain: Terrain,
  problems: Problems,
): { ground: NavMesh; objectsWith(prefix: string): MapObject[] } {
  const refuse = (message: string) => new MapError("map.mesh", message);
  const { mesh } = map;
  if (typeof mesh === "string")
    throw refuse(
      "only the command line reads a level's file; use `townsfolk push`, or import what `townsfolk bake` writes",
    );
  if (!isObject(mesh)) throw refuse("expected the name of a .glb or .gltf file, or { positions, indices }");
  if (mesh.format === undefined) throw refuse(`this level has not been baked; ${BAKE}`);
  if (mesh.format !== MESH_FORMAT) throw refuse("another release baked this level; bake it again, or upgrade");
  const found = new Problems();
  const baked = salvage(BakedMesh, mesh, found);
  const table = baked && found.errors.length === 0 && decodePolygons(baked);
  if (!baked || !table) throw refuse("the baked level is damaged; bake it again");
  if (table.kinds.length > LIMITS.meshPolygons) throw refuse(`the limit is ${LIMITS.meshPolygons} polygons`);
  if (baked.settings !== settingsOf(map)) {
    throw refuse(`\`walker\`, or a name or \`blocks\` in \`terrain\`, has changed since the level was baked; ${BAKE}`);
  }
  for (const name of baked.unmatched) {
    const message = `the level has no material or node called ${quote(name)}; correct the name, or remove it`;
    problems.warn("NeverMatches", pathTo("map.terrain", name), message);
  }
  return {
    ground: new NavMesh(table, baked.corners, baked.occluders, walkerOf(map), terrain.kinds),
    objectsWith: (prefix) => baked.objects.map((object) => ({ ...object, id: prefix + object.id })),
  };
}
