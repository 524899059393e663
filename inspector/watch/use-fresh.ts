import { useEffect, useState } from "preact/hooks";
import type { Visit } from "../visit.ts";

/**
 * What the socket does not carry: it is asked for again whenever the scene has moved on, one request at a time and
 * `restMs` apart. A failure keeps the last answer, since the banner already says when the server is away.
 */
export function useFresh<T>(visit: Visit, ask: (last: T | undefined) => Promise<T>, restMs: number): T | undefined {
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
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      isAsking = false;
    }

    const unsubscribe = visit.feed.beat.subscribe(refresh);
    return () => {
      isOver = true;
      unsubscribe();
    };
  }, [visit]);
  return answer;
}
