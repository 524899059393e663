import { LIMITS } from "../core/limits.ts";
import type { NavigationMeter } from "../space/navigation.ts";

// The weights in `total`. They make a step of any kind of work take about the same time, and no rule depends on them.
// `npm run bench steps` checks them.
const SIGHT_TILES_IN_A_STEP = 32;
const SIGHT_TESTS_IN_A_STEP = 16;
const STEPS_PER_SEARCH_STEP = 8;
const STEPS_PER_WALK = 60;
const STEPS_PER_USER_CALL = 8;

/** Running counts of a scene's work. They are the same whether or not a cache answers, so rules may depend on them. */
export class WorkMeter implements NavigationMeter {
  /** All work but path searches and lines of sight. */
  steps = 0;
  search = 0;
  sightTiles = 0;
  /** Figures tested against a cone of sight. */
  sightTests = 0;
  walks = 0;
  userCalls = 0;
  /** The work of this tick's updates, leaving out the light ones that a sleeping agent would have skipped. */
  heavy = 0;
  /** Once `search` passes this, nodes that have yet to start in this tick wait for the next. */
  searchLimit = Number.POSITIVE_INFINITY;

  /** Steps and searches with no weights, as the planner's limit counts them. */
  get spent(): number {
    return this.steps + this.search;
  }

  /** All work, in steps, by which a host paces a scene. */
  get total(): number {
    const sight = Math.floor(this.sightTiles / SIGHT_TILES_IN_A_STEP + this.sightTests / SIGHT_TESTS_IN_A_STEP);
    const overhead = this.walks * STEPS_PER_WALK + this.userCalls * STEPS_PER_USER_CALL;
    return this.steps + this.search * STEPS_PER_SEARCH_STEP + sight + overhead;
  }

  /** This tick has used up its budget for heavy work. */
  get isOverBudget(): boolean {
    return this.heavy > LIMITS.tickWork;
  }
}
