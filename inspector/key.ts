import { computed } from "@preact/signals";
import { TownsfolkClient, TownsfolkError } from "../src/client/index.ts";
import { announce, messageOf } from "./ui/notices.tsx";
import { remembered } from "./ui/remembered.ts";

/** Kept for this tab only. */
export const key = remembered("sessionStorage", "key");

/** The API is wherever the page is, under whatever prefix. Someone is waiting, so it gives up soon. */
export const clientWith = (token: string) =>
  new TownsfolkClient({ url: new URL(".", location.href), token, retries: 2 });

export const client = computed(() => (key.value ? clientWith(key.value) : undefined));

/** Tells the user, and asks for the key again if that is what was refused. */
export function reportRefusal(error: unknown): void {
  if (error instanceof TownsfolkError && error.status === 401) key.value = undefined;
  announce("bad", messageOf(error));
}
