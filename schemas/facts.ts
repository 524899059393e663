import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Data, Fraction, MapName, Name, named, Place, PositiveDuration, Seconds, Values } from "./common.ts";

export const FactKind = z.strictObject({
  opinion: z
    .number()
    .min(-1e9)
    .max(1e9)
    .default(0)
    .describe("What it adds to an opinion of its subject, at strength 1."),
  lasts: PositiveDuration.optional().describe("Seconds until it has faded; by default it never does."),
  retold: Fraction.default(0.5).describe("The share of the teller's trust that a listener gets."),
});

export const NewFact = z.strictObject({
  kind: Name,
  about: Name.optional().describe("Whom it is about, present or not."),
  at: Place.optional().describe("Each agent that can see this place learns it."),
  map: MapName,
  to: z
    .union([Name, z.array(Name).max(LIMITS.agents)])
    .optional()
    .describe("Agents that learn it wherever they are."),
  data: Values.optional(),
});

export const FactResult = z.object({ learned: z.array(z.string()).describe("The agents that have learned it.") });
export type FactResult = z.infer<typeof FactResult>;

export const Forget = z.strictObject({ kind: Name, about: Name.optional().describe("By default, anyone.") });

/** Facts by id. A save or a traveller holds each fact once, however many agents know it. */
export const SavedFacts = named(
  z.strictObject({
    kind: Name,
    about: Name.nullable().default(null),
    at: Data.default(null),
    data: Values.default({}),
    age: Seconds.default(0),
  }),
);
export type SavedFacts = z.infer<typeof SavedFacts>;

export const Belief = z.strictObject({
  fact: Name.describe("A key of the save's `facts`."),
  trust: Fraction.default(1),
  from: Name.nullable().default(null).describe("Who told it; null for a witness."),
});
export type Belief = z.infer<typeof Belief>;

const text = z.string();
const fact = { kind: text, about: text.nullable(), t: z.number().describe("When it happened."), data: Values };
const belief = { strength: z.number(), from: text.nullable().describe("Who told it; null for a witness.") };

export const KnownFact = z.object({
  ...fact,
  ...belief,
  opinion: z.number().describe("What it adds to the agent's opinion of its subject."),
});
export type KnownFact = z.infer<typeof KnownFact>;

export const FactView = z.object({ id: text, ...fact, knownBy: z.array(z.object({ agent: text, ...belief })) });
export type FactView = z.infer<typeof FactView>;

export const FactList = z.object({ facts: z.array(FactView).describe("The newest first.") });

export const FactQuery = z.strictObject({
  kind: Name.optional(),
  about: Name.optional(),
  limit: z.int().min(1).max(LIMITS.facts).optional().describe("By default 100."),
});
export type FactQuery = z.infer<typeof FactQuery>;
