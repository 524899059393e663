import { z } from "zod";
import { Name, named, Place, Seconds } from "./common.ts";
import { OWN_OBJECT } from "./own.ts";
import { SavedAgent, SavedEntity } from "./save.ts";

export const Travel = z.strictObject({
  to: Name.describe(`A scene's id, or "${OWN_OBJECT}" for an object of the agent's own.`),
  at: Place.optional().describe("Where it arrives, in the terms of that scene; by default where it stood."),
});

/** An agent between two scenes. The scenes' clocks differ, so all times here are relative to the departure. */
export const Traveller = z.strictObject({
  version: z.literal(1, { error: "this release takes travellers of version 1" }),
  agent: SavedAgent,
  emptied: z.array(Name).describe("Its archetype's sockets that it has emptied."),
  carried: z.array(SavedEntity),
  endings: z.array(z.strictObject({ kind: Name, source: z.string().nullable(), ago: Seconds })),
  cooling: named(z.number().min(0)).describe("By node: the seconds left of its `cooldown`."),
});
export type Traveller = z.infer<typeof Traveller>;

export interface Departure {
  /** Unique to this departure. */
  id: string;
  agent: string;
  to: string;
  at: Place | null;
  traveller: Traveller;
}
