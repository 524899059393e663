import { consoleLog } from "../core/log.ts";
import type { Platform } from "../core/platform.ts";
import type { Answer } from "../core/protocol.ts";
import { listingOf } from "./directory.ts";
import type { Env } from "./env.ts";
import { posterOf } from "./poster.ts";
import { socketOf } from "./sockets.ts";
import { SqlRows } from "./sql-rows.ts";
import { askScene, type Locate, located } from "./stubs.ts";

/** The host's `Platform` on a real Durable Object. */
export function platformOf(ctx: DurableObjectState, env: Env, locate?: Locate): Platform {
  const { storage } = ctx;
  return {
    rows: new SqlRows(storage),
    // No await is needed: the output gate holds answers until the alarm is stored, and resets the object on failure.
    alarm: { set: (at) => void (at === null ? storage.deleteAlarm() : storage.setAlarm(at)) },
    clock: {
      now: () => Date.now(),
      after(delayMs, work) {
        const timer = setTimeout(work, delayMs);
        return () => clearTimeout(timer);
      },
    },
    listing: listingOf(env),
    // Answers to other objects are too short to be streamed.
    ask: (request) => askScene(located(env.SCENES, locate), request) as Promise<Answer>,
    poster: posterOf(env),
    openSockets: () => ctx.getWebSockets().map(socketOf),
    uniqueId: () => crypto.randomUUID().slice(-12),
    log: consoleLog,
  };
}
