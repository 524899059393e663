import type { Command } from "../../schemas/commands.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { checkCommand } from "../scene/commands/commands.ts";
import { refusedAt, refuseHostCommand } from "./command.ts";

/** Runs `work` for the command at `index`, and names that command in any refusal. */
export const forCommand = <T>(index: number, work: () => T): T => refusedAt(() => pathTo("commands", index), work);

/** Checks a command's shape, so that most mistakes are refused before there is anything to undo. */
export function checkBatched(command: Command, dayLength: number): void {
  refuseHostCommand(command);
  if (command?.type === "updateWorld" || command?.type === "loadSave") {
    throw Refusal.invalid([{ path: "type", message: `a batch cannot hold ${command.type}; send it by itself` }]);
  }
  checkCommand(command, dayLength);
}

/** An offer's result says whether it was accepted. Every other result is a view. */
export const isShown = ({ type }: Command, views: boolean) => views || type === "offer" || type === "offerToGroup";
