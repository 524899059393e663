import type { RunnableKind } from "../../schemas/node-kinds.ts";
import { INTERRUPT_NODES } from "../interrupt/nodes.ts";
import { achieve } from "../plan/achieve.ts";
import { POPULATION_NODES } from "../population/nodes.ts";
import { SENSE_FUNCTIONS } from "../senses/functions.ts";
import { SENSE_NODES } from "../senses/nodes.ts";
import type { Language } from "../tree/compile/language.ts";
import { TREE_LANGUAGE } from "../tree/language.ts";

const NODES = { ...TREE_LANGUAGE.nodes, ...INTERRUPT_NODES, ...POPULATION_NODES, ...SENSE_NODES, achieve };

/** Every kind of node and every function that a world may use. */
export const LANGUAGE: Language = {
  // Does not compile if a node is missing from the table of kinds, or the table has a kind that is missing here.
  nodes: NODES satisfies Record<Exclude<keyof typeof NODES, RunnableKind>, never>,
  functions: { ...TREE_LANGUAGE.functions, ...SENSE_FUNCTIONS },
};
