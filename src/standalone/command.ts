import { type Command as AnyCommand, COMMANDS, type CommandType, HOST_COMMANDS } from "../../schemas/commands.ts";
import { Refusal } from "../core/refusal.ts";
import { unknownName } from "../core/suggest.ts";

/** Something that changes a scene from outside. Its `body` is the body of the matching route. */
export type Command<T extends CommandType = CommandType> = AnyCommand<T>;

/** The engine also takes the commands that Durable Objects send one another. Those are not public. */
export function refuseHostCommand(command: Command): void {
  if (!Object.hasOwn(HOST_COMMANDS, command?.type)) return;
  throw Refusal.invalid([{ path: "type", message: unknownName("command", command.type, Object.keys(COMMANDS)) }]);
}
