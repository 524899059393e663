import { z } from "zod";
import { MapName, Name, named, Place, Seconds } from "./common.ts";
import { SavedFacts } from "./facts.ts";
import { OWN_OBJECT } from "./own.ts";
import { SavedAgent, SavedEntity } from "./save.ts";

export const Travel = z.strictObject({
  to: Name.describe(`A scene's id, or "${OWN_OBJECT}" for an object of the agent's own.`),
  at: Place.optional().describe("Where it arrives, in the terms of that scene; by default where it stood."),
  map: MapName,
});

/** An agent between two scenes. The scenes' clocks differ, so all times here are relative to the departure. */
export const Traveller = z.strictObject({
  version: z.literal(1, { error: "this release takes travellers of version 1" }),
  agent: SavedAgent,
  emptied: z.array(Name).describe("Its archetype's sockets that it has emptied."),
  carried: z.array(SavedEntity),
  facts: SavedFacts.optional(),
  endings: z.array(z.strictObject({ kind: Name, source: z.string().nullable(), ago: Seconds })),
  cooling: named(z.number().min(0)).describe("By node: the seconds left of its `cooldown`."),
});
export type Traveller = z.infer<typeof Traveller>;

/** The journey that brought a body: the scene that sent it, that scene's instance, and the journey's number there. */
export const Origin = z.strictObject({ scene: z.string(), instance: z.string(), n: z.int() });
export type Origin = z.infer<typeof Origin>;

/** Where a loaded save gave way to journeys. The ids are of agents and of what they carried. */
export const Travellers = z.object({
  kept: z.array(z.string()).describe("They have arrived since the save or are leaving, and stay as they are."),
  leftOut: z.array(z.string()).describe("They are in the save, but have since left for another scene."),
});
export type Travellers = z.infer<typeof Travellers>;

export interface Departure {
  /** Unique to this departure. */
  id: string;
  agent: string;
  to: string;
  at: Place | null;
  traveller: Traveller;
  /** The journeys that brought the agent and what it carries to this scene. */
  origins?: Origin[];
}
