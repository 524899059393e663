// The workload of every library. A guard fights (reloads, or chases, shoots and waits), searches or patrols,
// according to a situation that the game changes every five seconds.

export const GUARDS = 5_000;
export const TICK = 0.1;
export const SHOTS = 3;

export const SECONDS = { reload: 2, chase: 1.5, shoot: 0.3, recover: 1, search: 10, walk: 4, watch: 2 };
export type ActionName = keyof typeof SECONDS;

export const TICKS = Object.fromEntries(
  Object.entries(SECONDS).map(([action, seconds]) => [action, Math.round(seconds / TICK)]),
) as Record<ActionName, number>;

export const SITUATIONS = ["calm", "suspicious", "enemy"] as const;
export type Situation = (typeof SITUATIONS)[number];

export const TICKS_BETWEEN_CHANGES = 50;

/** A squad of guards in one library. */
export interface Squad {
  /** How often each action has been started. All squads must agree. */
  readonly starts: Record<ActionName, number>;
  tell(guard: number, situation: Situation): void;
  tick(): void;
}

export const noStarts = (): Record<ActionName, number> => ({
  reload: 0,
  chase: 0,
  shoot: 0,
  recover: 0,
  search: 0,
  walk: 0,
  watch: 0,
});

/** Returns a function that runs a squad's next ticks. Each change picks one of the other two situations, seeded. */
export function driverOf(squad: Squad): (ticks: number) => void {
  const situations = new Uint8Array(GUARDS);
  let [now, lot] = [0, 1];
  return (ticks) => {
    for (const end = now + ticks; now < end; now++) {
      for (let guard = now % TICKS_BETWEEN_CHANGES; guard < GUARDS; guard += TICKS_BETWEEN_CHANGES) {
        lot = (lot * 48_271) % 2_147_483_647;
        const next = ((situations[guard] as number) + 1 + (lot & 1)) % SITUATIONS.length;
        situations[guard] = next;
        squad.tell(guard, SITUATIONS[next] as Situation);
      }
      squad.tick();
    }
  };
}

/** The situation of all the guards together, after a number of changes. */
export const sharedSituation = (changes: number) => SITUATIONS[changes % SITUATIONS.length] as Situation;

/** Like `driverOf`, but all of the guards' situations change together. */
export function sharedDriverOf(squad: Squad): (ticks: number) => void {
  let now = 0;
  return (ticks) => {
    for (const end = now + ticks; now < end; now++) {
      if (now % TICKS_BETWEEN_CHANGES === 0) {
        const situation = sharedSituation(1 + now / TICKS_BETWEEN_CHANGES);
        for (let guard = 0; guard < GUARDS; guard++) squad.tell(guard, situation);
      }
      squad.tick();
    }
  };
}
