import type { Command } from "../../schemas/commands.ts";
import type { SaveResult } from "../../schemas/http.ts";
import { mapValues } from "../../src/core/value.ts";
import { readSplitJson, type SplitJson } from "../../src/document/split-json.ts";
import type { Success } from "../core/protocol.ts";
import { json } from "../core/protocol.ts";
import { checkOwnSave } from "./own-agent.ts";
import type { Runtime } from "./runtime.ts";

/** A large save comes `split`, and its agents are parsed only as the engine reads them. */
export function loadSave(runtime: Runtime, { body }: Command<"loadSave">, split?: SplitJson): Success {
  const { hosted } = runtime;
  const { save, agents } = split ? withoutAgents(split) : { save: body, agents: undefined };
  checkOwnSave(hosted, agents ?? body?.agents);
  const travellers = hosted.loadSave(save, agents);
  const result: SaveResult = { ...runtime.view(), travellers };
  return { ...json(result), etag: hosted.header.etag };
}

function withoutAgents(split: SplitJson): { save: unknown; agents?: Iterable<unknown> } {
  const {
    fields,
    lists: { agents, ...lists },
  } = readSplitJson(split);
  return { save: { ...fields, ...mapValues(lists, (items) => [...items]) }, agents };
}
