import type { AnyCommandType, CheckedCommand } from "../../../schemas/commands.ts";
import type { Stage } from "../../model/stage.ts";

/** Carries out commands of some types. Each throws a `Refusal` before it has changed anything, or not at all. */
export type Handlers = { [T in AnyCommandType]?: (stage: Stage, command: CheckedCommand<T>) => unknown };
