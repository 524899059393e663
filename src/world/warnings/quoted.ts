import type { JsonObject } from "../../../schemas/common.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import type { World } from "../../model/world.ts";

/** Text that reads as a boolean or a number. With a leading zero it is a code, and meant as text. */
const LOOKS_UNQUOTED = /^(?:true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d+)?)$/;

/** A starting value may be any JSON, so it cannot be converted: `"0" + 1` is `"01"`, and `"false"` holds. */
export function valueInQuotes({ definition }: World, problems: Problems): void {
  const look = (values: JsonObject, ...place: (string | number)[]) => {
    for (const [key, value] of Object.entries(values)) {
      if (typeof value !== "string" || !LOOKS_UNQUOTED.test(value)) continue;
      const message = `"${value}" is text here; remove the quotes if you mean ${value}`;
      problems.warn("ValueInQuotes", pathTo("", ...place, key), message);
    }
  };
  look(definition.blackboard, "blackboard");
  look(definition.shared, "shared");
  for (const [name, { blackboard }] of Object.entries(definition.archetypes)) {
    look(blackboard, "archetypes", name, "blackboard");
  }
  for (const list of ["entities", "agents"] as const) {
    for (const [i, { blackboard }] of definition[list].entries()) look(blackboard, list, i, "blackboard");
  }
}
