import { HOST_LIMITS } from "../core/limits.ts";
import { causeOf } from "../core/log.ts";
import type { Platform } from "../core/platform.ts";
import type { Answer, PeerAsk, SceneRequest, Success } from "../core/protocol.ts";
import type { Peers } from "./peers.ts";

/**
 * A call to another object. It is sent after a commit that stores when to repeat it, so nothing tracks calls in flight:
 * any call may be lost, late or repeated.
 */
export interface PeerCall {
  request: SceneRequest<PeerAsk>;
  /** By the time this runs the scene may have been reloaded, and a later call may have been answered first. */
  onAnswer(peers: Peers, answer: Answer): void;
}

const UNREACHABLE: Answer = { ok: false, status: 503, detail: "it cannot be reached" };

/** Never rejects: an error or a timeout is logged, and resolves to a 503. */
export function callPeer(platform: Platform, request: SceneRequest<PeerAsk>): Promise<Answer> {
  return new Promise((resolve) => {
    const fail = (error: unknown) => {
      platform.log.warn("a call to another scene failed", {
        to: request.scene,
        call: request.ask.type,
        ...causeOf(error),
      });
      resolve(UNREACHABLE);
    };
    const cancel = platform.clock.after(HOST_LIMITS.callMs, () => fail("it did not answer in time"));
    platform.ask(request).then(resolve, fail).finally(cancel);
  });
}

export const replyIn = <Reply>({ body }: Success): Reply => JSON.parse(body as string);
