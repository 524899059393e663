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

/** Runs one command of a list, and gives any refusal that command's `path`. */
export function refusedAt<T>(pathOf: () => string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { kind, errors, message } = error;
    const path = pathOf();
    const placed = (errors.length > 0 ? errors : [{ path: "", message }]).map((each) => ({
      path,
      message: each.path ? `${each.path}: ${each.message}` : each.message,
    }));
    throw new Refusal(kind, Refusal.invalid(placed).message, placed);
  }
}
