import { hmac, keysOf, secretFor } from "../access/keys.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Poster, WebhookPost } from "../core/platform.ts";
import type { Settings } from "../core/settings.ts";
import { NEEDS_HTTPS } from "../core/webhook-urls.ts";

const base64 = (bytes: Uint8Array) => btoa(String.fromCharCode(...bytes));

export const webhookSecret = async (key: string) => `whsec_${base64(await secretFor("webhooks", key))}`;

/** Posts over HTTP, signed as Standard Webhooks specifies. */
export function posterOf(env: Settings): Poster {
  const allowsHttp = String(env.TOWNSFOLK_HTTP_WEBHOOKS) === "true";
  return {
    allowsHttp,
    async post(post) {
      if (!allowsHttp && new URL(post.url).protocol !== "https:") throw new Error(NEEDS_HTTPS);
      const headers = await headersFor(post, keysOf(env));
      // Not AbortSignal.timeout, whose timer would keep the object awake after the answer.
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(), HOST_LIMITS.webhookTimeoutMs);
      try {
        const request = { method: "POST", headers, body: post.body, redirect: "manual", signal: timeout.signal };
        const response = await fetch(post.url, request).catch(() => {
          throw new Error(timeout.signal.aborted ? "it did not answer in time" : "it could not be reached");
        });
        const answer = await boundedText(response);
        if (!response.ok) throw new Error(`it answered ${response.status}`);
        return answer;
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

/** Signs with every key, so that a receiver keeps working throughout a key rotation. */
async function headersFor({ id, body }: WebhookPost, keys: string[]): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const sign = async (key: string) => hmac(await secretFor("webhooks", key), `${id}.${timestamp}.${body}`);
  const signatures = await Promise.all(keys.map(sign));
  return {
    "Content-Type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.map((signature) => `v1,${base64(signature)}`).join(" "),
  };
}

/** Reads the body up to the limit. A truncated body is no longer valid JSON, so it is refused as a report. */
async function boundedText({ body }: Response): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of body ?? []) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > HOST_LIMITS.webhookAnswerBytes) break;
  }
  return text.slice(0, HOST_LIMITS.webhookAnswerBytes);
}
