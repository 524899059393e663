import { Command } from "commander";
import { bake } from "./commands/bake.ts";
import { check } from "./commands/check.ts";
import { dev } from "./commands/dev.ts";
import { history, recording, rollback, why } from "./commands/history.ts";
import { init } from "./commands/init.ts";
import { offer } from "./commands/offer.ts";
import { push } from "./commands/push.ts";
import { run } from "./commands/run.ts";
import { load, save } from "./commands/saves.ts";
import { scenes } from "./commands/scenes.ts";
import { tail } from "./commands/tail.ts";
import { texts } from "./commands/texts.ts";
import { VERSION } from "./project/own-package.ts";

const EXIT_CODES = `
Exit codes:
  0  done
  1  a world, a file or a request was refused, or a run logged an error
  2  the command line is wrong
  3  the offer was declined
  4  the server did not answer, or did not take the key`;

export function createProgram(): Command {
  const program = new Command("townsfolk")
    .description("Persistent NPCs for web games, on Cloudflare Workers.")
    .version(VERSION)
    .showHelpAfterError("(--help says more)")
    .addHelpText("after", EXIT_CODES)
    .exitOverride();
  for (const command of [
    init,
    dev,
    check,
    bake,
    texts,
    run,
    push,
    scenes,
    offer,
    tail,
    why,
    save,
    load,
    history,
    recording,
    rollback,
  ]) {
    program.addCommand(command.copyInheritedSettings(program));
  }
  return program;
}
