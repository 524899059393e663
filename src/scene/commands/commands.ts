import {
  type AnyCommand,
  type AnyCommandType,
  type CheckedCommand,
  COMMANDS,
  HOST_COMMANDS,
} from "../../../schemas/commands.ts";
import type { AgentView, EntityView } from "../../../schemas/views.ts";
import { Refusal } from "../../core/refusal.ts";
import { unknownName } from "../../core/suggest.ts";
import { own } from "../../core/value.ts";
import { validate } from "../../document/validate.ts";
import { Agent, Entity } from "../../model/body.ts";
import { agentView } from "../../model/features.ts";
import { refuse } from "../../model/find.ts";
import type { Stage } from "../../model/stage.ts";
import { checkNotFrozen } from "../../travel/commands.ts";
import { FEATURE_COMMANDS } from "../../world/features.ts";
import { entityView } from "../views.ts";
import { AGENT_COMMANDS } from "./agents.ts";
import { ENTITY_COMMANDS } from "./entities.ts";
import { SCENE_COMMANDS } from "./scene.ts";
import { stripViewFields } from "./view-fields.ts";

const SCHEMAS = { ...COMMANDS, ...HOST_COMMANDS };

/** The commands that change a stage. `loadSave` and `updateWorld` replace it. */
const HANDLERS = {
  ...AGENT_COMMANDS,
  ...ENTITY_COMMANDS,
  ...SCENE_COMMANDS,
  ...FEATURE_COMMANDS,
};

/** An error's path starts inside `body`, which is all that the sender of a request wrote. */
export function checkCommand(command: AnyCommand, dayLength: number): CheckedCommand<AnyCommandType> {
  if (typeof command?.type !== "string") refuse("type", 'a command needs a `type`, such as "offer"');
  const schema = own(SCHEMAS, command.type);
  if (!schema) return refuse("type", unknownName("command", command.type, Object.keys(COMMANDS)));
  // A world is checked as it is loaded, and is too large to copy for nothing.
  if (command.type === "updateWorld") return command;
  try {
    return validate(schema, stripViewFields(command), "", dayLength);
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind !== "invalid") throw error;
    throw Refusal.invalid(error.errors.map((each) => ({ ...each, path: each.path.replace(/^body(\.|$|(?=\[))/, "") })));
  }
}

type Viewed<R> = R extends Agent ? AgentView : R extends Entity ? EntityView : R;
export type Answers = { [T in keyof typeof HANDLERS]: Viewed<ReturnType<(typeof HANDLERS)[T]>> };

export function runCommand(stage: Stage, command: CheckedCommand<keyof Answers>, wantsView: boolean): unknown {
  checkNotFrozen(stage, command);
  const result: unknown = HANDLERS[command.type](stage, command as never);
  stage.settle();
  if (result instanceof Agent) return wantsView ? agentView(stage, result) : undefined;
  if (result instanceof Entity) return wantsView ? entityView(stage, result) : undefined;
  return result;
}
