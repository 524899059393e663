import { useRef, useState } from "preact/hooks";
import { messageOf } from "./notices.tsx";

/**
 * Holds what the user is entering in a control, to show in place of the live value until it has been sent. If `send`
 * throws, the entry stays, with the error. Call `commit` on blur too, since a browser fires no change event for a
 * control that ends on its starting value.
 */
export function usePendingInput<T>(send: (entry: T) => unknown) {
  const [state, setState] = useState<{ entry?: T; error?: string }>({});
  const unsent = useRef<T | undefined>(undefined);

  function enter(entry: T | undefined): void {
    unsent.current = entry;
    setState({ entry });
  }

  async function commit(): Promise<void> {
    const entry = unsent.current;
    if (entry === undefined) return;
    unsent.current = undefined;
    // The user may have entered something else by the time that the answer comes.
    const conclude = (next: typeof state) => setState((now) => (now.entry === entry ? next : now));
    try {
      await send(entry);
      conclude({});
    } catch (refusal) {
      conclude({ entry, error: messageOf(refusal) });
    }
  }

  return { ...state, enter, commit };
}
