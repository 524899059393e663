import { computed } from "@preact/signals";
import { TownsfolkClient, TownsfolkError } from "../src/client/index.ts";
import { HeartbeatSocket } from "./heartbeat-socket.ts";
import { announce, dismissError, messageOf } from "./ui/notices.tsx";
import { storedSignal } from "./ui/storage.ts";

/** Kept for this tab only. */
export const key = storedSignal("sessionStorage", "key");

/** The API is wherever the page is, under whatever prefix. The user is waiting, so requests are retried only twice. */
export const clientWith = (token: string) =>
  new TownsfolkClient({ url: new URL(".", location.href), token, retries: 2, WebSocket: HeartbeatSocket });

export const client = computed(() => (key.value ? clientWith(key.value) : undefined));

/** A key without the spaces and curly quotes that copying adds. Throws if it still could not go in a header. */
export function cleanKey(given: string): string {
  const cleaned = given.replace(/^[\s\u200b“”‘’„«»]+|[\s\u200b“”‘’„«»]+$/g, "");
  const [odd] = /[^\x20-\xff]/u.exec(cleaned) ?? [];
  if (odd) throw new Error(`That is not the key: no key has the character ${odd} in it. Copy it again, as plain text.`);
  if (!cleaned) throw new Error("Enter the key.");
  return cleaned;
}

export function acceptKey(given: string): void {
  key.value = cleanKey(given);
  dismissError();
}

export const isKeyRefusal = (error: unknown) => error instanceof TownsfolkError && error.status === 401;

/** Tells the user of an error, and asks for the key again if the key is what was refused. */
export function reportRefusal(error: unknown): void {
  if (isKeyRefusal(error)) key.value = undefined;
  announce("bad", messageOf(error));
}
