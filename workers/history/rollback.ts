import type { Replayed, Rollback } from "../../schemas/history.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { World } from "../../src/model/world.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { OldBucket } from "../storage/history-format.ts";
import { noLongerKept } from "../storage/history-store.ts";
import type { Reading } from "./reading.ts";
import type { Recorder } from "./recorder.ts";
import type { ArchiveChange } from "./replay.ts";

/** A past moment, worked out ahead of the batch that rolls the scene back to it. */
export interface RollbackTarget {
  segment: number;
  world: World;
  sent: SentWorld;
  etag: string;
  checkpoint: string;
  /** What happened to the relation archive between the segment's keyframe and the moment. */
  archiveChanges: ArchiveChange[];
  replayed: Replayed;
}

export async function targetOf(reading: Reading, { to, undo }: Rollback): Promise<RollbackTarget> {
  const { branch, replayer } = reading;
  const stretch = to === undefined ? branch.undoing(undo as string) : branch.at(to, "to");
  const moment = await reading.at(stretch, to ?? stretch.to, ({ scene, archiveChanges }) => ({
    world: scene.world,
    checkpoint: scene.checkpoint(),
    archiveChanges: [...archiveChanges],
  }));
  // The rollback makes a copy of its own, beside the present.
  replayer.release();
  const sent = { json: replayer.worldTextOf(stretch, "json"), source: replayer.worldTextOf(stretch, "source") };
  return { segment: stretch.id, sent, etag: stretch.etag, ...moment, replayed: reading.replayed };
}

/** The buckets of relations that have changed since a segment began, as they were then. Call inside a `change`. */
export function bucketsAt({ store, latestId }: Recorder, segment: number): OldBucket[] {
  if (latestId === undefined || segment < (store.segments[0]?.id ?? latestId)) throw noLongerKept();
  const buckets = new Map<number, string>();
  let length = 0;
  for (let id = segment; id <= latestId; id++) {
    for (const [bucket, text] of store.oldBuckets(id)) {
      if (buckets.has(bucket)) continue;
      buckets.set(bucket, text);
      length += text.length;
    }
    if (length > HOST_LIMITS.historyRelations)
      throw new Refusal("tooLarge", "too many absent players' relations have changed since then; choose a later time");
  }
  return [...buckets];
}
