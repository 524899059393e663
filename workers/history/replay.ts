import type { AnyCommand } from "../../schemas/commands.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { StoredRelation } from "../../schemas/relations.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { World } from "../../src/model/world.ts";
import { Scene } from "../../src/scene/scene.ts";
import type { CommandLine, Keyframe } from "../storage/history-format.ts";
import { EventHash } from "./event-hash.ts";

/** A change to the relation archive: relations about a subject went in, or with none they were all taken out. */
export type ArchiveChange = [subject: string, relations?: StoredRelation[]];

/** What a command weighs beside the engine steps that it takes, for reading and checking it. */
const STEPS_PER_COMMAND = 100;

/** A copy of the scene that runs through one segment. Nothing outside hears of it. */
export class Replay {
  readonly scene: Scene;
  /** The events that came before the keyframe, and are stored with it. */
  readonly opening: SceneEvent[];
  readonly archiveChanges: ArchiveChange[] = [];
  /** How many of the commands have been applied. */
  applied = 0;
  /** A command that was once accepted has been refused. */
  hasRefused = false;
  readonly #eventHash = new EventHash();

  constructor(
    readonly segment: number,
    world: World,
    { events, checkpoint }: Keyframe,
    public commands: readonly CommandLine[],
  ) {
    this.opening = events;
    this.scene = Scene.restore(world, checkpoint, { events, log: () => {}, listener: this.#eventHash.add });
  }

  digest(): number {
    return this.#eventHash.digestOf(this.scene);
  }

  get work(): number {
    return this.scene.steps + STEPS_PER_COMMAND * this.applied;
  }

  /** Applies the next command, or runs the next tick on which anything happens. False once `tick` and its commands are done. */
  step(tick: number): boolean {
    const { scene } = this;
    const line = this.commands[this.applied];
    const commandTick = line === undefined ? Infinity : Number.parseInt(line.slice(1, 20), 10);
    if (commandTick <= scene.tick) this.#apply(JSON.parse(line as string)[1]);
    else if (scene.tick < tick) scene.advanceTo(Math.min(tick, commandTick, scene.nextDueTick() ?? tick));
    else return false;
    return true;
  }

  #apply(command: AnyCommand): void {
    this.applied++;
    try {
      const result = this.scene.apply(command, false);
      if (command.type === "loadRelations") this.archiveChanges.push([command.subject]);
      if (command.type === "unloadRelations") this.archiveChanges.push(...(result as Map<string, StoredRelation[]>));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.hasRefused = true;
    }
  }
}
