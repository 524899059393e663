import type { Node as NodeSource } from "../../schemas/node.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { buildNode } from "../tree/compile/build.ts";
import { Compiler } from "../tree/compile/compiler.ts";
import { Site } from "../tree/compile/site.ts";
import { partsOf } from "../tree/compile/subtrees.ts";

const EVERY_LOCAL = ["signal", "outcome", "target", "item"];

/**
 * Reports mistakes in unused trees too, since they may be plugged in at run time. Their arguments are unknown, so only
 * the mistakes that no argument could mend count.
 */
export function checkUnused({ language, declared, problems, used }: Compiler): void {
  const { trees, actionTypes, mappings } = declared.definition;
  const found = new Problems();
  const compiler = new Compiler(language, declared, found);
  const check = (source: NodeSource, path: string, isOpen: boolean) => {
    buildNode(source, new Site(compiler, path).withLocals(...EVERY_LOCAL));
    for (const { path, message } of found.errors.splice(0)) {
      if (!isOpen || !/^expected|\bnull\b/.test(message)) problems.error(path, message);
    }
  };
  for (const [name, tree] of Object.entries(trees)) {
    if (used.has(name) || compiler.used.has(name)) continue;
    check({ use: name }, pathTo("trees", name), Object.values(partsOf(tree).params).includes(null));
  }
  const types = new Set(Object.values(mappings).map(({ type }) => type));
  for (const [name, type] of Object.entries(actionTypes)) {
    if (type.do && !types.has(name)) check(type.do, pathTo("actionTypes", name, "do"), false);
  }
}
