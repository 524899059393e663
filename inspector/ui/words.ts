export const count = (n: number, one: string, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

export const rounded = (n: number, digits = 2) => String(Number(n.toFixed(digits)));

export function duration(seconds: number): string {
  if (seconds < 90) return `${rounded(seconds, seconds < 10 ? 1 : 0)} s`;
  return seconds < 5_400 ? `${rounded(seconds / 60, 0)} min` : `${rounded(seconds / 3_600, 1)} h`;
}

export const ago = (t: number, now: number) => (now - t < 1 ? "now" : `${duration(Math.floor(now - t))} ago`);

export const dollars = (amount: number) => (amount > 0 && amount < 0.01 ? "< $0.01" : `$${amount.toFixed(2)}`);

/** `agentCooldown` as "Agent cooldown". */
export const titled = (key: string) =>
  key.replace(/(?<!^)[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

/** Adds the capital and the full stop that the server's messages lack. */
export const sentence = (text: string) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");

export const singular = (plural: string) => plural.replace(/ies$/, "y").replace(/s$/, "");
