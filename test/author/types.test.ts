import { expect, test } from "vitest";
import { MODIFIERS, NODE_KINDS } from "../../schemas/node-kinds.ts";
import { project } from "../package/project.ts";
import mistakes from "./mistakes.ts?raw";

const tsconfig = { compilerOptions: { strict: true, noEmit: true, module: "NodeNext", target: "ES2023", types: [] } };

/** Against the built package, and without `skipLibCheck`, so a fault in its declarations shows. */
const compile = (source) => project({ "tsconfig.json": tsconfig, "main.mts": source }).tsc();

test.concurrent("good worlds compile, and each misspelling does not", async () => {
  expect(await compile(mistakes)).toMatchObject({ code: 0, out: "" });
});

test.concurrent("each builder takes the keys that the engine lets its kind take", async () => {
  const checks = Object.entries(NODE_KINDS)
    // `for` and `each` have no builder, and the writers' `of` is in an overload.
    .filter(([kind]) => !["for", "each", "set", "add", "remove"].includes(kind))
    .map(([kind, { takes }]) => {
      const keys = [...takes.filter((key) => ![kind, "do", "choices"].includes(key)), ...MODIFIERS];
      return `export const ${kind}Keys: Record<Keys<"${kind}">, 1> = { ${keys.map((key) => `${key}: 1`)} };`;
    });
  const source = `
    import type { node } from "townsfolk";
    type Last<T extends unknown[]> = Required<T> extends [...unknown[], infer L] ? L : never;
    type Keys<K extends keyof typeof node> = keyof NonNullable<Last<Parameters<(typeof node)[K]>>>;
    ${checks.join("\n")}`;
  expect(await compile(source)).toMatchObject({ code: 0, out: "" });
});
