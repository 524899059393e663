import type { Extensions } from "townsfolk";

/** Your own TypeScript, for the world to call by name. The Worker, the tests and the command line all read it. */
export const extensions: Extensions = {
  tasks: {},
  functions: {},
};
