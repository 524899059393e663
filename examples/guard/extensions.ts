import type { Extensions } from "../../src/index.ts";
import { search } from "./search.ts";

export const extensions: Extensions = { tasks: { search } };
