/** `crypto.randomUUID` is missing from a page that is served over plain http, as on a LAN. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
