import fc from "fast-check";

/**
 * Plays one history for each seed, and adds up the faults that struck. A failure is shrunk, and printed with its seed.
 * `SIM_SEEDS=10000 SIM_FROM=1` chooses the seeds.
 */
export async function forEachSeed(quick: number, histories, lifeOf): Promise<Record<string, number>> {
  const from = Number(process.env.SIM_FROM ?? 1);
  const struck = {};
  const property = fc.asyncProperty(fc.noBias(histories), async (history) => {
    const life = lifeOf(history);
    await life.play();
    for (const [what, count] of Object.entries(life.cloud.counts)) struck[what] = (struck[what] ?? 0) + count;
  });
  for (let seed = from; seed < from + Number(process.env.SIM_SEEDS ?? quick); seed++) {
    await fc.assert(property, { seed, numRuns: 1, interruptAfterTimeLimit: 60_000, markInterruptAsFailure: true });
  }
  return struck;
}
