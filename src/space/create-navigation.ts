import { GridNavigation } from "./grid/grid-navigation.ts";
import type { Ground } from "./load-map.ts";
import { MeshNavigation } from "./mesh/mesh-navigation.ts";
import { NavMesh } from "./mesh/nav-mesh.ts";
import type { Navigation, NavigationMeter } from "./navigation.ts";
import { OPEN_GROUND } from "./open-ground.ts";

/** A navigation over a world's map, with every door open. */
export function createNavigation(ground: Ground | undefined, meter?: NavigationMeter): Navigation {
  if (!ground) return OPEN_GROUND;
  return ground instanceof NavMesh ? new MeshNavigation(ground, meter) : new GridNavigation(ground, meter);
}
