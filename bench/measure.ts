/** One line of the report. */
export interface Row {
  work: string;
  ours: string;
  against: string;
  result: string;
  target: string;
}

export const figure = (n: number, unit = ""): string =>
  `${Number(n.toPrecision(3)).toLocaleString("en-US")}${unit && ` ${unit}`}`;

export const times = (n: number): string => `${figure(n)} x`;

export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

/**
 * The median milliseconds of each piece of work. The pieces take turns, so that other load on the machine affects
 * all alike. The first rounds are only a warm-up.
 */
export async function medianTimes<Name extends string>(
  works: Record<Name, () => unknown>,
  rounds = 9,
  warmUps = 2,
  now = () => performance.now(),
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(works).map(([name, work]) => ({ name, work, took: [] as number[] }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const { work, took } of entries) {
      const start = now();
      await work();
      if (round >= 0) took.push(now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, took }) => [name, median(took)])) as Record<Name, number>;
}

/** The milliseconds of CPU time that this process has used. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

export function heap(): number {
  if (!globalThis.gc) throw new Error("measuring memory needs node --expose-gc; use npm run bench");
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The heap bytes that the result of `make` retains. */
export function retained<T>(make: () => T): { bytes: number; kept: T } {
  const before = heap();
  const kept = make();
  return { bytes: heap() - before, kept };
}
