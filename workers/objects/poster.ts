import { hmac, keysOf, secretFor } from "../access/keys.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Poster, PostOutcome, WebhookPost } from "../core/platform.ts";
import type { Settings } from "../core/settings.ts";

const SERVICE = "service:";

const base64 = (bytes: Uint8Array) => btoa(String.fromCharCode(...bytes));

/** With `url`, the secret of that address alone, from which no other secret can be worked out. */
const secretOf = (key: string, url?: string) => secretFor(url === undefined ? "webhooks" : `webhook ${url}`, key);

export const webhookSecret = async (key: string, url?: string) => `whsec_${base64(await secretOf(key, url))}`;

/** Posts over HTTP or through a service binding, signed as Standard Webhooks specifies. */
export function posterOf(env: Settings): Poster {
  const serviceAt = ({ hostname }: URL) => Reflect.get(env, hostname) as Fetcher | undefined;

  function problemWith(url: URL): string | undefined {
    if (url.protocol === "http:" && String(env.TOWNSFOLK_HTTP_WEBHOOKS) !== "true") {
      return "this server posts only to https; for local work, set TOWNSFOLK_HTTP_WEBHOOKS to true";
    }
    if (url.protocol === SERVICE && typeof serviceAt(url)?.fetch !== "function") {
      return `this Worker has no service binding "${url.hostname}"; add one under [[services]] in wrangler.toml`;
    }
    return undefined;
  }

  async function send(post: WebhookPost, signal: AbortSignal): Promise<PostOutcome> {
    const url = new URL(post.url);
    const error = problemWith(url);
    if (error) return { error };
    const headers = await headersFor(post, keysOf(env));
    const request = { method: "POST", headers, body: post.body, redirect: "manual", signal };
    const response = await (url.protocol === SERVICE
      ? (serviceAt(url) as Fetcher).fetch(url.href.replace(SERVICE, "https:"), request)
      : fetch(url, request));
    const answer = await boundedText(response);
    if (response.ok) return { answer };
    const { status } = response;
    return { error: `it answered ${status}`, status, retryAfter: response.headers.get("Retry-After") ?? undefined };
  }

  return {
    problemWith,
    async post(post) {
      // Not AbortSignal.timeout, whose timer would keep the object awake after the answer.
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(), HOST_LIMITS.webhookTimeoutMs);
      try {
        return await send(post, timeout.signal);
      } catch (error) {
        return { error: timeout.signal.aborted ? "it did not answer in time" : `it could not be reached: ${error}` };
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

/** Signs with every key, so that a receiver keeps working throughout a key rotation. */
async function headersFor({ url, id, body, ownSecret }: WebhookPost, keys: string[]): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const sign = async (key: string) =>
    hmac(await secretOf(key, ownSecret ? url : undefined), `${id}.${timestamp}.${body}`);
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
