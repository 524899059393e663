import { GridNavigation } from "./grid/grid-navigation.ts";
import type { Grid } from "./grid.ts";
import type { Navigation, NavigationMeter } from "./navigation.ts";
import { OPEN_GROUND } from "./open-ground.ts";
/** A navigation over a world's map, with every door open. */
export const createNavigation = (grid: Grid | undefined, meter?: NavigationMeter): Navigation =>
  grid ? new GridNavigation(grid, meter) : OPEN_GROUND;
