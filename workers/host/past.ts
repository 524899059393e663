import type { RollbackResult, SceneView } from "../../schemas/http.ts";
import type { Snapshot } from "../../schemas/live.ts";
import { LIMITS } from "../../src/core/limits.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { SHOW_ALL } from "../access/redactor.ts";
import { failureOf, HostRefusal } from "../core/failure.ts";
import type { Logger } from "../core/log.ts";
import type { Answer, PastRead, RollbackAsk, SceneRequest, Success } from "../core/protocol.ts";
import { json } from "../core/protocol.ts";
import { pastEvents } from "../history/events.ts";
import type { Reading } from "../history/reading.ts";
import { recordingOf } from "../history/recording.ts";
import { type RollbackTarget, targetOf } from "../history/rollback.ts";
import { timelineOf } from "../history/timeline.ts";
import { liveAgentOf, liveSceneOf } from "../sockets/replicated-view.ts";
import { readScene } from "./read.ts";
import type { Runtime } from "./runtime.ts";

/** A read starts again if the scene is reloaded under it, but only so often. */
const ATTEMPTS = 3;

/** Runs in a batch, but leaves any replay to `withReplay`. */
export function readPast(runtime: Runtime, read: PastRead): Success {
  const { past, pace } = runtime.hosted;
  if (read.of === "history") return json(past.view(pace.isRunning));
  const present = { view: runtime.view(), epoch: runtime.hosted.epoch };
  return { ok: true, deferred: past.read(pace.isRunning, (reading) => replayFor(reading, read, present)) };
}

async function replayFor(
  reading: Reading,
  read: Exclude<PastRead, { of: "history" }>,
  { view, epoch }: { view: SceneView; epoch: string },
): Promise<Success> {
  const flagged = (value: object | null) => json(value && { ...value, ...reading.replayed });
  switch (read.of) {
    case "events":
      return flagged(await pastEvents(reading, read));
    case "timeline":
      return flagged(await timelineOf(reading, read.id, read));
    case "recording":
      return { ok: true, pieces: await recordingOf(reading, read) };
    case "world": {
      const stretch = reading.branch.at(read.at, "at");
      return { ok: true, body: reading.replayer.worldTextOf(stretch, read.as), etag: stretch.etag };
    }
    case "snapshot": {
      const stretch = reading.branch.at(read.at, "at");
      const stamp = { epoch, revision: stretch.etag };
      return flagged(
        await reading.at(stretch, read.at, ({ scene }) => structuredClone(snapshotOf(scene, view, stamp))),
      );
    }
    case "moment": {
      const stretch = reading.branch.at(read.at, "at");
      const isScene = read.read.of === "scene";
      const value = await reading.at(stretch, read.at, ({ scene }) =>
        structuredClone(isScene ? viewOf(scene, view) : (readScene(scene, read.read, SHOW_ALL) as object | null)),
      );
      return { ...flagged(value), etag: isScene ? stretch.etag : undefined };
    }
  }
}

/** The host's own fields, such as `usage` and `clock.speed`, have no past, and are the present's. */
function viewOf(scene: Scene, present: SceneView): SceneView {
  const summary = scene.summary();
  const { paused, speed, slipped } = present.clock;
  return { ...present, ...summary, clock: { ...summary.clock, paused, speed, slipped } };
}

function snapshotOf(scene: Scene, present: SceneView, stamp: Pick<Snapshot, "epoch" | "revision">): Snapshot {
  const { seq, tick, t } = scene;
  return {
    type: "snapshot",
    ...stamp,
    ...{ seq, durableSeq: seq, tick, t, running: false, resumed: false, player: null },
    scene: liveSceneOf(viewOf(scene, present)),
    agents: scene.agents({ limit: LIMITS.agents }).agents.map((view) => liveAgentOf(scene, view)),
    entities: scene.entities(),
    orders: scene.orders(),
    events: [],
  };
}

interface Prepared {
  target: RollbackTarget;
  runtime: Runtime;
}

/** Runs in a batch twice: first to start working out the moment, and then, with that `prepared`, to go back to it. */
export function rollBack(runtime: Runtime, ask: RollbackAsk, prepared: unknown): Success {
  const { hosted } = runtime;
  const { target, runtime: preparedIn } = (prepared ?? {}) as Partial<Prepared>;
  if (!target || preparedIn !== runtime) {
    const prepare = async (reading: Reading): Promise<Success> => ({
      ok: true,
      prepared: { target: await targetOf(reading, ask), runtime } satisfies Prepared,
    });
    return { ok: true, deferred: hosted.past.read(hosted.pace.isRunning, prepare) };
  }
  const playersBefore = new Set(playersIn(runtime));
  const { undo, travellers } = hosted.rollBack(target);
  runtime.sockets.reconcilePlayers(playersIn(runtime).filter((id) => !playersBefore.has(id)));
  const result: RollbackResult = { ...runtime.view(), undo, travellers, ...target.replayed };
  return { ...json(result), etag: hosted.header.etag };
}

const playersIn = ({ hosted }: Runtime) => hosted.scene.entities().flatMap(({ id, player }) => (player ? id : []));

interface Queue {
  submit(request: SceneRequest): Promise<Answer>;
  /** Undefined while the scene is not in memory. */
  runtime(): Runtime | undefined;
  log: Logger;
}

/**
 * Serves a request whose replay runs outside the queue, while the present goes on. If the scene has been reloaded
 * meanwhile, the replay may have read segments that were never stored, so it is thrown away.
 */
export async function withReplay(request: SceneRequest, { submit, runtime, log }: Queue): Promise<Answer> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const begun = await submit(request);
    if (!begun.ok || !begun.deferred) return begun;
    const loaded = runtime();
    const outcome = await begun.deferred().catch((error) => failureOf(error, log));
    if (runtime() !== loaded) continue;
    if (!outcome.ok || !outcome.prepared) return outcome;
    const done = await submit({ ...request, prepared: outcome.prepared });
    if (!done.ok || !done.deferred) return done;
  }
  return failureOf(new HostRefusal(503, "the scene was reloaded while its past was read; try again in a moment"), log);
}
