import { hashText } from "./hash.ts";

export interface Stream {
  random: number;
}

/** Each agent has its own random stream, so adding an agent does not change what another draws. */
export const seedFor = (seed: number | string, id: string): number => hashText(`${seed}/${id}`);

/** SplitMix32: a number from 0 up to, but not including, 1. */
export function draw(stream: Stream): number {
  stream.random = (stream.random + 0x9e3779b9) | 0;
  let bits = stream.random;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 0x1_0000_0000;
}
