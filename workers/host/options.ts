import type { Extensions } from "../../src/model/extensions.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { HandlerOptions } from "../handlers/options.ts";

export type FindWorld = (id: string) => SentWorld | undefined;

export interface HostOptions {
  extensions?: Extensions;
  /** The world that is bundled with the Worker for this scene id, if any. */
  bundledWorld?: FindWorld;
  handlers?: HandlerOptions;
}
