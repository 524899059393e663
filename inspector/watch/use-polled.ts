import { useEffect, useState } from "preact/hooks";
import type { SceneModel } from "../scene-model.ts";

/**
 * Fetches data that the socket does not carry, again whenever the scene has changed. Requests go one at a time,
 * `intervalMs` apart. A failure keeps the last answer, since the banner already reports a lost server.
 */
export function usePolled<T>(
  model: SceneModel,
  ask: (last: T | undefined) => Promise<T>,
  intervalMs: number,
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let last: T | undefined;
    let [isAsking, isStale, isOver] = [false, false, false];

    async function refresh(): Promise<void> {
      isStale = true;
      if (isAsking) return;
      isAsking = true;
      while (isStale && !isOver) {
        isStale = false;
        last = await ask(last).catch(() => last);
        if (!isOver) setAnswer(last);
        await new Promise((resolve) => setTimeout(resolve, intervalMs));
      }
      isAsking = false;
    }

    const unsubscribe = model.feed.refreshes.subscribe(refresh);
    return () => {
      isOver = true;
      unsubscribe();
    };
  }, [model]);
  return answer;
}
