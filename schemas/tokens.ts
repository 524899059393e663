import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Distance, Name, Point } from "./common.ts";

export const Scope = z.enum(["watch", "move", "offer", "signal", "pause", "queue", "talk"]);
export type Scope = z.infer<typeof Scope>;

/** What a token allows. */
export const Grant = z.strictObject({
  scene: z
    .string()
    .min(1)
    .max(LIMITS.nameLength + 1)
    .describe('A scene\'s id, or "@" and the id of an agent of its own.'),
  player: Name.optional().describe("Whom it acts as. Every scope but `watch` needs one."),
  scopes: z.array(Scope).min(1).max(16).default(["watch"]),
  kinds: z.array(Name).max(32).default([]).describe("The interrupt kinds that it may offer."),
  signals: z.array(Name).max(32).default([]).describe("The signals that it may send."),
  at: Point.optional().describe("Where the player enters the scene; by default, at its first move."),
  map: Name.optional().describe("The map that the player enters on; by default the first."),
  tags: z.array(Name).max(LIMITS.tags).optional().describe("The tags that the player enters with."),
  faction: Name.optional().describe("The faction that the player enters in."),
  speed: Distance.positive().default(8).describe("The player's top speed, in tiles a real second."),
  reach: Distance.default(8).describe("How near the player must be to what it acts on, in tiles."),
  maxPauses: z.int().min(0).optional().describe("How many agents the player may keep paused at once."),
  maxInterrupts: z.int().min(0).optional().describe("How many agents may hold the player's offers at once."),
});
export type Grant = z.infer<typeof Grant>;

export const TokenRequest = Grant.extend({
  ttl: z
    .number()
    .positive()
    .max(7 * 86_400)
    .default(3_600)
    .describe("Real seconds until it expires."),
});
export type TokenRequest = z.input<typeof TokenRequest>;

export const TokenResult = z.object({ token: z.string(), expires: z.string().describe("In ISO 8601.") });
export type TokenResult = z.infer<typeof TokenResult>;
