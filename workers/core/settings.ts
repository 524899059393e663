/** The secrets and variables of wrangler.toml. */
export interface Settings {
  /** One key, or several with commas between them during a key rotation, the newest first. */
  TOWNSFOLK_KEY?: string;
  /** The origins whose pages may call the API, with commas between them. Unset, every origin may. */
  TOWNSFOLK_ORIGINS?: string;
  /** "true" lets webhooks use plain http, for a receiver on the developer's own machine. */
  TOWNSFOLK_HTTP_WEBHOOKS?: string;
}

export const listIn = (setting = ""): string[] =>
  setting
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
