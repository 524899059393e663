import { z } from "zod";
import { type JsonObject, Name, named, Values } from "./common.ts";

/** One agent's relations, by whom they are about. */
export const Relations = named(Values);
export type Relations = z.infer<typeof Relations>;

/** What one agent holds about someone who is away. The serial tells the agent from a later one with its id. */
export const StoredRelation = z.tuple([Name, z.int(), Values]);
export type StoredRelation = [agent: string, serial: number, values: JsonObject];
