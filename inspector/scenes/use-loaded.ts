import { useEffect, useState } from "preact/hooks";
import { TownsfolkError } from "../../src/client/index.ts";
import { isKeyRefusal, reportRefusal } from "../key.ts";
import { messageOf } from "../ui/notices.tsx";

const RETRY_MS = 3_000;

/** Calls `load` until the server answers, and again whenever `inputs` change. The last value stays until the next arrives. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[] = []): { value?: T; error?: string } {
  const [state, setState] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let isMounted = true;
    async function tryLoading(): Promise<void> {
      if (!isMounted) return;
      try {
        const value = await load();
        if (isMounted) setState({ value });
      } catch (error) {
        if (!isMounted) return;
        if (isKeyRefusal(error)) return reportRefusal(error);
        setState(({ value }) => ({ value, error: messageOf(error) }));
        if (!(error instanceof TownsfolkError) || error.isTransient || error.status >= 500)
          setTimeout(tryLoading, RETRY_MS);
      }
    }
    tryLoading();
    return () => {
      isMounted = false;
    };
  }, inputs);
  return state;
}
