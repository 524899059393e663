import { signal } from "@preact/signals";
import { Button } from "./button.tsx";
import { Prose } from "./prose.tsx";

interface Notice {
  tone: "good" | "warn" | "bad";
  text: string;
}

const SHOWN_MS = 7_000;

const notice = signal<Notice | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

/**
 * Shows a notice. An error stays until it is dismissed, and any other notice goes after a few seconds.
 */
export function announce(tone: Notice["tone"], text: string): void {
  clearTimeout(timer);
  notice.value = { tone, text };
  if (tone !== "bad") timer = setTimeout(dismiss, SHOWN_MS);
}

function dismiss(): void {
  notice.value = undefined;
}

/** For when the cause of an error has passed: the key is right, the server is back, or the user has moved on. */
export function dismissError(): void {
  if (notice.peek()?.tone === "bad") dismiss();
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Does what the user asked for, and tells them if it fails. The error of their last attempt goes. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  dismissError();
  try {
    return await work();
  } catch (error) {
    announce("bad", messageOf(error));
    return undefined;
  }
}

export const Notices = () => (
  <div class="notices" role="status">
    {notice.value && (
      <div class={`notice ${notice.value.tone}`}>
        <p>
          <Prose text={notice.value.text} />
        </p>
        <Button icon="close" label="Dismiss" look="quiet" onClick={dismiss} />
      </div>
    )}
  </div>
);
