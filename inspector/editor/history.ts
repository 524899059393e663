import { computed, signal } from "@preact/signals";

const MAX_STEPS = 200;

/** One undoable change. Both of its sides are kept, so that it can be undone in a text that has changed since. */
export interface Step {
  before: string;
  after: string;
  /** The path that was selected before the change. */
  selected: string;
}

export class StepStack {
  readonly #steps = signal<Step[]>([]);
  readonly isEmpty = computed(() => this.#steps.value.length === 0);

  get top(): Step | undefined {
    return this.#steps.value.at(-1);
  }

  push(step: Step): void {
    this.#steps.value = [...this.#steps.value, step].slice(-MAX_STEPS);
  }

  pop(): void {
    this.#steps.value = this.#steps.value.slice(0, -1);
  }

  clear(): void {
    this.#steps.value = [];
  }
}
