import { HostRefusal } from "../core/failure.ts";
import type { Answer, SceneRequest } from "../core/protocol.ts";
import { olderObject, wasIgnored } from "../core/releases.ts";
import type { Env } from "./env.ts";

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

export async function askScene(env: Pick<Env, "SCENES">, request: SceneRequest): Promise<Answer> {
  const { scene, ask, once } = request;
  const answer = await withRetries((isRetry) => {
    const attempt = once?.by === "worker" ? { ...request, once: { ...once, isRetry } } : request;
    return env.SCENES.getByName(scene).ask(attempt) as Promise<Answer>;
  });
  if (answer.ok && wasIgnored(ask, answer)) throw olderObject();
  return answer;
}
