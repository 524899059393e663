import type { SceneEvent } from "../../schemas/events.ts";
import type { Moment, TimelinePage, TimelineQuery } from "../../schemas/history.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Stretch } from "./branch.ts";
import type { Reading } from "./reading.ts";

/** A page goes back until it has the `least` moments, and is cut to the `most`. */
const MOMENTS = { least: 100, most: 500 };
/** Seconds: less than any tick. */
const INSTANT = 1e-3;

/** The latest ticks on which an agent had events, each with the reasons that `why` gave then. */
export async function timelineOf(reading: Reading, agent: string, query: TimelineQuery): Promise<TimelinePage> {
  const { branch } = reading;
  const { before = Infinity, after = -1 } = query;
  const stretches = branch
    .between(branch.from, branch.to)
    .filter(({ from }, i, all) => from < before && (all[i + 1]?.seq ?? Infinity) > after);
  const next = branch.seq;
  let moments: Moment[] = [];
  for (const [i, stretch] of [...stretches.entries()].reverse()) {
    const until = Math.min(stretch.until, before - INSTANT / 2);
    const earlier = await momentsIn(reading, { ...stretch, until }, agent, after);
    moments = [...earlier.filter(({ t }) => t >= branch.from), ...moments];
    await reading.check(stretch);
    const hasEnough = moments.length >= MOMENTS.least || reading.work > HOST_LIMITS.pageSteps;
    if (moments.length <= MOMENTS.most && (i === 0 || !hasEnough)) continue;
    // Two stretches share the tick at which they meet, so a page that ends there leaves that tick to the next page.
    const last = moments.at(-MOMENTS.most - 1)?.t ?? stretch.from;
    if (last + INSTANT < before) return { moments: moments.filter(({ t }) => t > last), before: last + INSTANT, next };
  }
  return { moments, before: null, next };
}

async function momentsIn({ replayer }: Reading, stretch: Stretch, agent: string, after: number): Promise<Moment[]> {
  const replay = replayer.start(stretch, ({ scene }) => scene.seq <= after);
  const moments: Moment[] = [];
  const isWanted = (event: SceneEvent) => event.agent === agent && event.seq > after;
  const events = replay.opening.filter(isWanted);
  function noteMoment(): true {
    if (events.length === 0) return true;
    const sameTick = moments.at(-1)?.t === replay.scene.t ? moments.pop() : undefined;
    moments.push(momentOf(replay.scene, agent, [...(sameTick?.events ?? []), ...events.splice(0).map(withoutPath)]));
    // One more than a page shows that the page is full.
    if (moments.length > MOMENTS.most + 1) moments.shift();
    return true;
  }
  noteMoment();
  const stopListening = replay.scene.listen((event) => isWanted(event) && events.push(event));
  await replayer.run(replay, stretch.until, noteMoment).finally(stopListening);
  return moments;
}

const withoutPath = (event: SceneEvent): SceneEvent => ("path" in event ? { ...event, path: undefined } : event);

function momentOf(scene: Scene, agent: string, events: SceneEvent[]): Moment {
  const { t } = scene;
  if (scene.has(agent) !== "agent")
    return { t, events, summary: `${agent} is not in the scene.`, election: null, abort: null };
  const { summary, election, lastAbort } = scene.why(agent);
  return {
    t,
    events,
    summary,
    election: election?.t === t ? election : null,
    abort: lastAbort?.t === t ? lastAbort : null,
  };
}
