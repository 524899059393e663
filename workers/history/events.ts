import type { EventPage, SceneEvent } from "../../schemas/events.ts";
import type { SpanQuery } from "../../schemas/history.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { type EventQuery, sizeOfEvent } from "../../src/model/event-log.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Reading } from "./reading.ts";

/** The events of a span of time. A page ends when it is full, or when it has taken too much work. */
export async function pastEvents(reading: Reading, query: SpanQuery & EventQuery): Promise<EventPage> {
  const { branch, replayer } = reading;
  const { from = branch.from, to = branch.to, after = 0, agent, limit = LIMITS.eventsKept } = query;
  const stretches = branch.between(from, to);
  const page = { events: [] as SceneEvent[], oldest: (branch.stretches[0]?.seq ?? 0) + 1, next: after, more: false };
  let size = 0;

  for (const [i, stretch] of stretches.entries()) {
    if ((stretches[i + 1]?.seq ?? Infinity) <= after) continue;
    const workLimit = page.events.length > 0 ? HOST_LIMITS.pageSteps : HOST_LIMITS.sliceSteps;
    if (page.more || reading.work > workLimit) return { ...page, more: true };

    const add = (event: SceneEvent) => {
      if (page.more || event.seq <= page.next || event.t > stretch.until) return;
      const isWanted = event.t >= Math.max(from, stretch.from) && (agent ?? event.agent) === event.agent;
      page.more = isWanted && (page.events.length === limit || size > LIMITS.eventsSize / 4);
      if (page.more) return;
      page.next = event.seq;
      if (!isWanted) return;
      page.events.push(event);
      size += sizeOfEvent(event);
    };
    // The last page's replay has stopped just past that page's end, and its log holds the events in between.
    const replay = replayer.start(stretch, ({ scene }) => scene.events({ limit: 0 }).oldest <= after + 1);
    for (const event of [...replay.opening, ...replay.scene.keptEvents()]) add(event);
    const stopListening = replay.scene.listen(add);
    await replayer.run(replay, stretch.until, () => !page.more).finally(stopListening);
    await reading.check(stretch);
  }
  return page;
}
