import type { Extensions } from "../src/model/extensions.ts";
import { search } from "./guard/search.ts";

/** The TypeScript that the example worlds call. */
export const extensions: Extensions = { tasks: { search } };
