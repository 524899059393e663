import type { Json } from "../../schemas/common.ts";
import type { World } from "../../schemas/world.ts";
import { isObject } from "../../src/core/value.ts";
import { keysOf } from "../../src/document/path-keys.ts";
import { Prose } from "../ui/prose.tsx";

type Included = NonNullable<World["included"]>;

/** A draft may be half typed, so anything of another shape is left out. */
export const includedIn = (world: Json): Included =>
  isObject(world) && Array.isArray(world.included)
    ? (world.included.filter((each) => isObject(each) && Array.isArray(each.keys)) as Included)
    : [];

/** Warns that the text is none of the project's files, and names those that hold the selected section. */
export function IncludedNote({ included, selected }: { included: Included; selected: string }) {
  if (included.length === 0) return null;
  const [section] = keysOf(selected);
  const holders = included.filter(({ keys }) => keys.includes(String(section))).map(({ file }) => `\`${file}\``);
  const where = holders.length > 0 ? ` For \`${section}\`, see ${holders.join(", ")}.` : "";
  return (
    <p class="included-note" role="note">
      This world is {included.length + 1} files joined. The next push or deploy replaces what you apply here, so make
      each edit in its file too.
      <Prose text={where} />
    </p>
  );
}
