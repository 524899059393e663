import { z } from "zod";
import { Name, named } from "./common.ts";

const newNames = named(Name.nullable());

export const Renamed = z
  .strictObject({
    keys: newNames.describe("Keys of `blackboard`, of `shared`, of `relations`, and of listed entities."),
    needs: newNames,
    kinds: newNames.describe("Kinds of interrupt, and of fact."),
    archetypes: newNames,
  })
  .partial()
  .describe("The new name of each old one, so that updates and older saves keep their data. Null drops the data.");
export type Renamed = z.infer<typeof Renamed>;
