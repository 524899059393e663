import { type ActionName, GUARDS, noStarts, SHOTS, type Situation, type Squad, TICKS } from "./work.ts";

interface Guard {
  situation: Situation;
  began: Situation;
  action: ActionName | null;
  left: number;
  shots: number;
}

function nextAction(guard: Guard, finished: ActionName | null): ActionName {
  if (finished === "reload") guard.shots = SHOTS;
  if (finished === "shoot") guard.shots--;
  if (guard.situation === "calm") return finished === "walk" ? "watch" : "walk";
  if (guard.situation === "suspicious") return "search";
  if (finished === "chase") return "shoot";
  if (finished === "shoot") return "recover";
  return guard.shots === 0 ? "reload" : "chase";
}

/** The same guards written out in code, with no tree, events or checks. No library could be quicker. */
export function stateMachine(): Squad {
  const starts = noStarts();
  const guards = Array.from(
    { length: GUARDS },
    (): Guard => ({ situation: "calm", began: "calm", action: null, left: 0, shots: SHOTS }),
  );
  function tick() {
    for (const guard of guards) {
      const isCurrent = guard.began === guard.situation;
      if (isCurrent && guard.left-- > 0) continue;
      guard.action = nextAction(guard, isCurrent ? guard.action : null);
      guard.began = guard.situation;
      guard.left = TICKS[guard.action] - 1;
      starts[guard.action]++;
    }
  }
  tick();
  return { starts, tick, tell: (guard, situation) => void Object.assign(guards[guard] as Guard, { situation }) };
}
