import type { HostedScene } from "../host/hosted-scene.ts";
import type { Platform } from "../host/platform.ts";
import type { Answer, PeerAsk, SceneRequest, Success } from "../host/protocol.ts";
import { HOST_LIMITS } from "../limits.ts";

/**
 * A call to another object. It leaves after a commit that has set the time to call again, so nothing keeps track of
 * calls under way: any may be lost, late or repeated.
 */
export interface Errand {
  request: SceneRequest<PeerAsk>;
  /** The scene may have been loaded afresh meanwhile, and another errand answered first. */
  onAnswer(hosted: HostedScene, answer: Answer): void;
}

const UNREACHABLE: Answer = { ok: false, status: 503, detail: "it cannot be reached" };

/** Always resolves, and in good time. */
export function call(platform: Platform, request: SceneRequest<PeerAsk>): Promise<Answer> {
  return new Promise((resolve) => {
    const cancel = platform.clock.after(HOST_LIMITS.callMs, () => resolve(UNREACHABLE));
    platform
      .ask(request)
      .then(resolve, () => resolve(UNREACHABLE))
      .finally(cancel);
  });
}

export const replyIn = <Reply>({ body }: Success): Reply => JSON.parse(body as string);
