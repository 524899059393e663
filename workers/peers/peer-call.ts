import { HOST_LIMITS } from "../core/limits.ts";
import type { Platform } from "../core/platform.ts";
import type { Answer, PeerAsk, SceneRequest, Success } from "../core/protocol.ts";
import type { Peers } from "./peers.ts";

/**
 * A call to another object. It leaves after a commit that has set the time to call again, so nothing keeps track of
 * calls under way: any may be lost, late or repeated.
 */
export interface PeerCall {
  request: SceneRequest<PeerAsk>;
  /** The scene may have been loaded afresh meanwhile, and another errand answered first. */
  onAnswer(peers: Peers, answer: Answer): void;
}

const UNREACHABLE: Answer = { ok: false, status: 503, detail: "it cannot be reached" };

/** Always resolves, and in good time. */
export function callPeer(platform: Platform, request: SceneRequest<PeerAsk>): Promise<Answer> {
  return new Promise((resolve) => {
    const cancel = platform.clock.after(HOST_LIMITS.callMs, () => resolve(UNREACHABLE));
    platform
      .ask(request)
      .then(resolve, () => resolve(UNREACHABLE))
      .finally(cancel);
  });
}

export const replyIn = <Reply>({ body }: Success): Reply => JSON.parse(body as string);
