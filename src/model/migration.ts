import type { Agent } from "./body.ts";
import type { Run } from "./frame.ts";
import type { WorldRenames } from "./renames.ts";
import type { Stage } from "./stage.ts";
import type { Plug } from "./state.ts";
import type { AgentSeed, Archetype, Routine, World } from "./world.ts";

/** A live update, as features see it. Whatever could not go on in the new world has been stopped by now. */
export interface Migration {
  /** The stage of the old world. */
  readonly stage: Stage;
  readonly before: World;
  readonly after: World;
  /** The new names of keys, needs, kinds and archetypes. */
  readonly renames: WorldRenames;
  /** A tick of the old world as one of the new, whose ticks may have another length. */
  tick(old: number): number;
  /** The new world's version of a duty, method or reaction, if it has one. */
  routine(old: Routine): Routine | undefined;
  /** The id under which a node's `cooldown` goes on, unless the node is gone. */
  cooldownId(old: string): string | undefined;
}

export interface AgentMigration extends Migration {
  /** The agent in the old world. */
  readonly agent: Agent;
  /** Its archetype in the new world. */
  readonly archetype: Archetype;
  /** Its entry in the new world's `agents`, unless it was made at run time. */
  readonly seed: AgentSeed | undefined;
  readonly own: AgentSeed["own"];
  readonly sockets: Readonly<Record<string, Plug>>;
  /** The routine that is to handle its interrupt. */
  readonly handler: Routine | undefined;
  /** Where one of its runs goes on, if anywhere. */
  run(old: Run | null): Run | null;
}
