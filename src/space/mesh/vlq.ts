// Whole numbers as text, in the base-64 variable-length code of source maps: five bits to a character.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MORE = 32;

const VALUES = new Uint8Array(128);
for (let i = 0; i < DIGITS.length; i++) VALUES[DIGITS.charCodeAt(i)] = i;

export function encodeVlq(numbers: Iterable<number>): string {
  const digits: string[] = [];
  for (const n of numbers) {
    let rest = n < 0 ? (-n << 1) | 1 : n << 1;
    for (; rest >= MORE; rest >>>= 5) digits.push(DIGITS.charAt((rest % MORE) | MORE));
    digits.push(DIGITS.charAt(rest));
  }
  return digits.join("");
}

/** Any text gives some numbers, so that damage can never throw in the middle of a tick. */
export function decodeVlq(text: string): Int32Array {
  const numbers = new Int32Array(text.length);
  let count = 0;
  let value = 0;
  let shift = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = VALUES[text.charCodeAt(i) & 127] as number;
    value |= (digit & (MORE - 1)) << shift;
    shift += 5;
    if (digit >= MORE) continue;
    numbers[count++] = value & 1 ? -(value >>> 1) : value >>> 1;
    value = shift = 0;
  }
  return numbers.slice(0, count);
}
