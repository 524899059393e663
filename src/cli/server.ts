import { type Command, Option } from "commander";
import { WebSocket } from "ws";
import { TownsfolkClient } from "../client/client.ts";
import type { SceneClient } from "../client/scene-client.ts";
import { address, id } from "./arguments.ts";
import { CliError, EXIT } from "./exit.ts";
import { localKey } from "./project/dev-vars.ts";

export interface ServerOptions {
  url: string;
  scene: string;
  json?: boolean;
}

export const DEFAULT_PORT = 8787;

export const sceneOption = () =>
  new Option("-s, --scene <id>", "the scene").env("TOWNSFOLK_SCENE").default("town").argParser(id);

export const withServerOptions = (command: Command): Command => withUrlOptions(command.addOption(sceneOption()));

/** The key is not an option, since a command line is seen by other users and kept in the shell's history. */
export const withUrlOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--url <address>", "the server")
        .env("TOWNSFOLK_URL")
        .default(`http://127.0.0.1:${DEFAULT_PORT}`)
        .argParser(address),
    )
    .option("--json", "print JSON")
    .addHelpText("after", "\nThe key comes from TOWNSFOLK_KEY, or from .dev.vars for a server on this machine.");

/** The local key is never sent to another machine. */
export function keyFor(url: string): string {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);
  const key = process.env.TOWNSFOLK_KEY?.split(",")[0]?.trim() || (isLocal ? localKey() : undefined);
  if (key === undefined) {
    const fix = isLocal ? ", or run this in the folder where `townsfolk dev` is running" : "";
    throw new CliError(`there is no key for ${url}; set TOWNSFOLK_KEY${fix}`, EXIT.server);
  }
  if (/[^ -~]/.test(key)) throw new CliError("TOWNSFOLK_KEY must be plain ASCII; copy it again", EXIT.server);
  return key;
}

export const clientAt = ({ url }: { url: string }, key = keyFor(url)): TownsfolkClient =>
  new TownsfolkClient({ url, token: key, retries: 2, WebSocket });

export const sceneAt = (options: ServerOptions, key?: string): SceneClient =>
  clientAt(options, key).scene(options.scene);
