import { Command, Option } from "commander";
import type { Command as SceneCommand } from "../../../schemas/commands.ts";
import { Tier } from "../../../schemas/interrupts.ts";
import * as parse from "../arguments.ts";
import { EXIT } from "../exit.ts";
import { type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { print, printJson } from "../terminal.ts";

type Options = ServerOptions & Omit<SceneCommand<"offer">["body"], "kind">;

export const offer = withServerOptions(
  new Command("offer")
    .description("offer an agent an interrupt")
    .argument("<agent>", "the agent's id", parse.id)
    .argument("<kind>", "the kind of interrupt")
    .addOption(new Option("--tier <tier>", "in place of the kind's own").choices(Tier.options))
    .option("--weight <number>", "in place of the kind's own", parse.number)
    .option("--source <text>", "who or what is asking")
    .option("--target <place>", "an id, or x,y[,z][,map]", parse.place)
    .option("--marks <id>", "a mark group")
    .option("--data <value>", "JSON or YAML, for interrupt.data", parse.data),
).action(async (agent: string, kind: string, { url, scene, json, ...details }: Options) => {
  const result = await sceneAt({ url, scene })
    .agent(agent)
    .offer({ kind, ...details });
  if (json) printJson(result);
  else if (result.accepted) print(`${agent} accepted ${kind}${result.mark === null ? "" : `, at mark ${result.mark}`}`);
  else print(`${agent} declined ${kind}: ${result.reason}: ${result.message}`);
  if (!result.accepted) process.exitCode = EXIT.declined;
});
