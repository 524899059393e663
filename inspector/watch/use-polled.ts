import { useEffect, useState } from "preact/hooks";
import type { ReadOptions } from "../../src/client/index.ts";
import type { SceneModel } from "../scene-model.ts";

/** Runs `work` whenever the scene may have changed, one run at a time and `intervalMs` apart. Returns a function that stops. */
export function poll(model: SceneModel, work: () => Promise<void>, intervalMs: number): () => void {
  let [isWorking, isStale, isOver] = [false, false, false];
  const unsubscribe = model.feed.refreshes.subscribe(async () => {
    isStale = true;
    if (isWorking) return;
    isWorking = true;
    while (isStale && !isOver) {
      isStale = false;
      // The banner already reports a lost server.
      await work().catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, intervalMs));
    }
    isWorking = false;
  });
  return () => {
    isOver = true;
    unsubscribe();
  };
}

/** Fetches data that the socket does not carry, about the moment that is shown. A failure keeps the last answer. */
export function usePolled<T>(
  model: SceneModel,
  ask: (options: ReadOptions) => Promise<T>,
  intervalMs: number,
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const { playback } = model;
  useEffect(() => {
    let isOver = false;
    let answeredAt: number | undefined;
    async function refresh(options: ReadOptions): Promise<void> {
      if (isOver || (options.at !== undefined && options.at === answeredAt)) return;
      const latest = await ask(options);
      answeredAt = options.at;
      if (!isOver) setAnswer(latest);
    }
    const stop = poll(model, () => playback.read(refresh), intervalMs);
    return () => {
      isOver = true;
      stop();
    };
  }, [model, playback.jumps.value, playback.isPlaying.value]);
  return answer;
}
