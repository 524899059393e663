import { Archetype as ArchetypeDefinition } from "../../schemas/agent.ts";
import { NONE } from "../core/value.ts";
import { Agent } from "./body.ts";
import type { Stage } from "./stage.ts";
import type { AgentState } from "./state.ts";
import type { Archetype } from "./world.ts";

const NO_ARCHETYPE = {
  name: "none",
  definition: ArchetypeDefinition.parse({}),
  behaviours: NONE,
  needs: NONE,
} as unknown as Archetype;

/** A blank agent that is not on the stage, for running expressions and nodes where there is no agent to run them. */
export const standIn = ({ world }: Stage, state: Partial<AgentState>): Agent =>
  new Agent({ ...world.features.blankAgent, ...state }, NO_ARCHETYPE);
