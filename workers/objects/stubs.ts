import { HostRefusal } from "../core/failure.ts";
import type { SceneRequest } from "../core/protocol.ts";
import { olderObject, wasIgnored } from "../core/releases.ts";
import { type SceneStub, stubOver } from "../host/scene-stub.ts";
import type { Env } from "./env.ts";
import { type ByteStream, detachStreams, type StreamedAnswer } from "./streams.ts";

export type Scenes = Pick<Env["SCENES"], "getByName">;
export type Location = { locationHint?: DurableObjectLocationHint };
export type Locate = (id: string) => Location | undefined;

/** Any call may be the first to an object, and so decide where it lives. Every call therefore carries the hint. */
export const located = (scenes: Scenes, locate?: Locate): Scenes => ({
  getByName: (id) => scenes.getByName(id, locate?.(id)),
});

const RETRY_DELAYS_MS = [25, 100, 400];

/**
 * Retries what Cloudflare marks as retryable. `call` must make a fresh stub each time: a stub that threw stays broken.
 */
export async function withRetries<T>(call: (isRetry: boolean) => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await call(attempt > 0);
    } catch (error) {
      const { retryable, overloaded, durableObjectReset } = Object(error);
      if (!retryable && !overloaded && !durableObjectReset) throw error;
      const delay = RETRY_DELAYS_MS[attempt];
      if (overloaded || !retryable || delay === undefined) {
        throw new HostRefusal(503, `the object is ${overloaded ? "overloaded" : "restarting"}; try again in a moment`);
      }
      await scheduler.wait(delay * (0.5 + Math.random()));
    }
  }
}

/** A long answer's body is a stream. `save` is the body of a `loadSave` that the Worker has not read. */
export async function askScene(scenes: Scenes, request: SceneRequest, save?: ByteStream): Promise<StreamedAnswer> {
  const { scene, ask, once } = request;
  const answer = await withRetries((isRetry) => {
    // The client's stream can be read only once.
    if (isRetry && save) throw new HostRefusal(503, "the object is restarting; send the save again");
    const attempt = { ...request, takesStream: true, ...(once?.by === "worker" && { once: { ...once, isRetry } }) };
    const stub = scenes.getByName(scene);
    const detached = detachStreams(attempt, save);
    return (detached ? stub.askWithStreams(...detached) : stub.ask(attempt)) as Promise<StreamedAnswer>;
  }).catch((error) => {
    throw /does not implement/.test(error?.message) ? olderObject() : error;
  });
  if (answer.ok && wasIgnored(ask, answer)) throw olderObject();
  return answer;
}

/** `scenes` is a binding to `SceneObject`, from this Worker or another. An agent of its own has the id `@{agent}`. */
export function sceneStub(scenes: Env["SCENES"], id: string, location?: Location): SceneStub {
  const placed = located(scenes, () => location);
  return stubOver(id, (request) => askScene(placed, request));
}
