import { Refusal } from "../../src/core/refusal.ts";
import { Scene } from "../../src/scene/scene.ts";

/** How many cases each property tries, and from which seed. Set RUNS and SEED to look further. */
export const runs = (numRuns) => ({
  numRuns: Number(process.env.RUNS ?? numRuns),
  seed: Number(process.env.SEED ?? 1),
});

/** A scene that keeps all of its events and answers, across restarts. */
export class Playing {
  events;
  answers = [];

  constructor(world, options = {}) {
    this.options = options;
    this.follow(Scene.create(world, options));
    this.events = this.scene.keptEvents();
  }

  follow(scene) {
    this.scene = scene;
    scene.listen((event) => this.events.push(event));
  }

  restart() {
    this.follow(Scene.restore(this.scene.world, this.scene.checkpoint(), this.options));
  }

  apply(command) {
    try {
      this.answers.push(this.scene.apply(command));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.answers.push(error.message);
    }
  }

  /** Calls `between` after each command and each tick. */
  play(script, between?) {
    for (const { command, seconds } of [...script, { seconds: 3 }]) {
      if (command) this.apply(command);
      between?.(this);
      if (!between) this.scene.advance(seconds);
      for (let left = between ? this.scene.ticksIn(seconds) : 0; left > 0; left--) {
        this.scene.advanceTo(this.scene.tick + 1);
        between(this);
      }
    }
    return this;
  }

  get outcome() {
    const { scene, events, answers } = this;
    return JSON.parse(
      JSON.stringify({
        events,
        answers,
        agents: scene.agents(),
        entities: scene.entities(),
        interrupts: scene.interrupts(),
      }),
    );
  }
}
