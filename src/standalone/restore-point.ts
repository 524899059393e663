import { Scene as Engine } from "../scene/scene.ts";
import type { Command } from "./command.ts";
import { copyOf } from "./copy.ts";

/** After this much work for each agent, a new checkpoint costs little beside that work. */
const STEPS_PER_AGENT = 400;

/**
 * A checkpoint and the commands since, from which a refused batch is undone. A checkpoint for each batch would make
 * every batch cost as much as the whole scene.
 */
export class RestorePoint {
  readonly #engine: Engine;
  readonly #checkpoint: string;
  readonly #expires: number;
  readonly #since: { tick: number; command: Command }[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#checkpoint = engine.checkpoint();
    this.#expires = engine.steps + STEPS_PER_AGENT * engine.population;
  }

  /** Whether it is still a quick way back to an engine's present state. */
  serves(engine: Engine): boolean {
    return engine === this.#engine && engine.steps <= this.#expires;
  }

  /** Notes a command that was applied. False if the command has made this useless. */
  add(command: Command): boolean {
    if (command.type === "updateWorld" || command.type === "loadSave") return false;
    this.#since.push({ tick: this.#engine.tick, command: copyOf(command) });
    return true;
  }

  /** A checkpoint of the present tick, with only the commands that were noted. */
  replay(): string {
    const replica = Engine.restore(this.#engine.world, this.#checkpoint, { log() {} });
    for (const { tick, command } of this.#since) {
      replica.advanceTo(tick);
      replica.apply(command, false);
    }
    replica.advanceTo(this.#engine.tick);
    return replica.checkpoint();
  }
}
