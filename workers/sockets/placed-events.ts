import type { SceneEvent } from "../../schemas/events.ts";
import type { Area } from "../../schemas/live.ts";
import { boxRound, WHOLE_MAP } from "./area.ts";
import { BoxList } from "./box-list.ts";
import { type Filter, type PlacedId, passes } from "./tracked-collection.ts";

/** Events, each with the regions of its agent. The events of the scene's rules have no agent, and are shown everywhere. */
export class PlacedEvents {
  readonly #events: SceneEvent[];
  readonly #byPlace = new BoxList<{ event: SceneEvent; regions: PlacedId[] }>();

  constructor(events: SceneEvent[], regionsOf: (id: string) => PlacedId[]) {
    this.#events = events;
    for (const event of events) {
      const regions = regionsOf(event.agent);
      this.#byPlace.push({ event, regions }, event.agent === "" ? WHOLE_MAP : boxRound(regions));
    }
  }

  /** The filter passes nothing outside `box`. */
  shownTo(filter: Filter & { wantsEvents: boolean }, box: Area): SceneEvent[] {
    if (!filter.wantsEvents) return [];
    if (!filter.region) return this.#events;
    return this.#byPlace
      .touching(box)
      .filter(({ event, regions }) => event.agent === "" || regions.some((region) => passes(region, filter)))
      .map(({ event }) => event);
  }
}
