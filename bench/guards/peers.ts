import behaviortree from "behaviortree";
import { BehaviourTree, State } from "mistreevous";
import { type ActionName, GUARDS, noStarts, SHOTS, type Situation, type Squad, TICKS } from "./work.ts";

/**
 * The agent that another library's tree controls. An action only counts ticks, and fails when the situation changes.
 * That is the quickest way to react in both libraries: behaviortree has no guards, and mistreevous's guards throw.
 */
class Guard {
  situation: Situation = "calm";
  private shots = SHOTS;
  private began: Situation | null = null;
  private left = 0;

  constructor(
    private readonly starts: Squad["starts"],
    private readonly results: Record<"running" | "success" | "failure", unknown>,
  ) {}

  is(situation: Situation): boolean {
    return this.situation === situation;
  }

  isEmpty(): boolean {
    return this.shots === 0;
  }

  perform(action: ActionName): unknown {
    if (this.began === null) {
      this.starts[action]++;
      this.began = this.situation;
      this.left = TICKS[action];
    }
    const isCurrent = this.began === this.situation;
    if (isCurrent && this.left-- > 0) return this.results.running;
    this.began = null;
    return isCurrent ? this.results.success : this.results.failure;
  }

  addShots(count: number): unknown {
    this.shots += count;
    return this.results.success;
  }
}

/** `step` runs a guard's tree once, and says whether it is still running. An ended tree restarts at once. */
function squadOf(results: ConstructorParameters<typeof Guard>[1], stepperOf: (guard: Guard) => () => boolean): Squad {
  const starts = noStarts();
  const guards = Array.from({ length: GUARDS }, () => new Guard(starts, results));
  const steps = guards.map(stepperOf);
  const tick = () => {
    for (const step of steps) while (!step());
  };
  tick();
  return { starts, tick, tell: (guard, situation) => void Object.assign(guards[guard] as Guard, { situation }) };
}

export function mistreevous(): Squad {
  const act = (action: ActionName) => `action [perform, "${action}"]`;
  const only = (situation: Situation, ...nodes: string[]) =>
    `sequence { condition [is, "${situation}"] ${nodes.join(" ")} }`;
  const definition = `root { selector {
    ${only("enemy", "condition [isEmpty]", act("reload"), `action [addShots, ${SHOTS}]`)}
    ${only("enemy", act("chase"), act("shoot"), "action [addShots, -1]", act("recover"))}
    ${only("suspicious", act("search"))}
    ${only("calm", act("walk"), act("watch"))}
  } }`;
  return squadOf({ running: State.RUNNING, success: State.SUCCEEDED, failure: State.FAILED }, (guard) => {
    const tree = new BehaviourTree(definition, guard);
    return () => {
      tree.step();
      return tree.isRunning();
    };
  });
}

export function behaviorTree(): Squad {
  const { BehaviorTree, Selector, Sequence, Task, RUNNING } = behaviortree;
  const task = (run: (guard: Guard) => unknown) => new Task({ run });
  const act = (action: ActionName) => task((guard) => guard.perform(action));
  const addShots = (count: number) => task((guard) => guard.addShots(count));
  const only = (situation: Situation, ...nodes: unknown[]) =>
    new Sequence({ nodes: [task((guard) => guard.is(situation)), ...nodes] });
  const isEmpty = task((guard) => guard.isEmpty());
  const tree = new Selector({
    nodes: [
      only("enemy", isEmpty, act("reload"), addShots(SHOTS)),
      only("enemy", act("chase"), act("shoot"), addShots(-1), act("recover")),
      only("suspicious", act("search")),
      only("calm", act("walk"), act("watch")),
    ],
  });
  return squadOf({ running: RUNNING, success: true, failure: false }, (blackboard) => {
    const runner = new BehaviorTree({ tree, blackboard });
    return () => {
      runner.step();
      return typeof runner.lastResult !== "boolean";
    };
  });
}
