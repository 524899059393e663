import { HOST_LIMITS } from "../core/limits.ts";
import type { Clock } from "../core/platform.ts";
import type { Answer, DeleteAsk, SceneRequest } from "../core/protocol.ts";
import type { Peers } from "../peers/peers.ts";
import type { JobQueue } from "./job-queue.ts";

const ROUNDS = 3;

/**
 * A scene refuses to be deleted while agents are leaving it, since it may hold their only copy. This hurries their
 * journeys along, outside the queue, and then asks again.
 */
export async function deleteAfterJourneys(
  request: SceneRequest<DeleteAsk>,
  queue: JobQueue,
  clock: Clock,
): Promise<Answer> {
  const deadline = clock.now() + HOST_LIMITS.callMs;
  for (let round = 0; ; round++) {
    const outcome = await queue.add(request);
    if (outcome.ok || outcome.status !== 503 || round === ROUNDS || clock.now() >= deadline) return outcome;
    let peers: Peers | undefined;
    const woken = await queue.add((runtime) => {
      peers = runtime.peers;
      peers.departures.retryNow();
    });
    if (!woken.ok && woken.status >= 500) return woken;
    // A scene that cannot run will never finish its journeys, and must still be possible to delete.
    if (!peers) return queue.add({ ...request, ask: { type: "delete", force: true } });
    while (peers.callsInFlight.size > 0 && clock.now() < deadline) await Promise.all(peers.callsInFlight);
  }
}
