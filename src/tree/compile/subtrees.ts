import type { Json } from "../../../schemas/common.ts";
import type { NodeObject, Node as NodeSource, Tree } from "../../../schemas/node.ts";
import { pathTo } from "../../core/problems.ts";
import { mapValues, own } from "../../core/value.ts";
import { asList } from "../../expression/convert.ts";
import type { Params } from "../../model/state.ts";
import { literal, NO_PARAMS, resolve } from "./params.ts";
import type { Site } from "./site.ts";

export const partsOf = (tree: Tree): { params: Record<string, Json>; root: NodeSource } =>
  "root" in tree ? tree : { params: {}, root: tree };

/** The tree that `use` names, and the site at which to compile it, with its arguments in force. */
export function subtree(source: NodeObject, site: Site): { root: NodeSource; site: Site } {
  const { compiler, scope } = site;
  const name = site.at("use").fixedName(source.use as string);
  const tree = site.at("use").lookUp("tree", name, compiler.declared.definition.trees);
  if (!tree) return { root: [], site };
  if (scope.using.includes(name)) {
    const circle = [...scope.using.slice(scope.using.indexOf(name)), name].join(" uses ");
    site.at("use").error(`a tree cannot use itself (${circle}); loop with \`forever\` or \`repeat\``);
    return { root: [], site };
  }
  compiler.used.add(name);
  scope.unit.dependencies.add(tree);

  const { params: defaults, root } = partsOf(tree);
  const given = source.with ?? {};
  for (const key of Object.keys(given)) site.at("with", key).lookUp(`parameter of "${name}" called`, key, defaults);
  const params = mapValues(defaults, (value, key): Params[string] =>
    own(given, key) === undefined
      ? { value, params: NO_PARAMS, at: pathTo("trees", name, "params", key) }
      : { value: given[key] as Json, params: site.params, at: pathTo(site.path, "with", key) },
  );
  const path = "root" in tree ? pathTo("trees", name, "root") : pathTo("trees", name);
  return { root, site: site.with({ params, using: [...scope.using, name] }, path) };
}

/** A list of nodes, with a copy of each `each`'s `do` for every item. */
export function copiesOf(sources: readonly NodeSource[], list: Site): { source: NodeSource; site: Site }[] {
  return sources.flatMap((source, i) => expand(source, list.at(i)));
}

function expand(source: NodeSource, site: Site): { source: NodeSource; site: Site }[] {
  if (Array.isArray(source) || source.each === undefined) return [{ source, site }];
  const { each, as = "item", do: child, ...rest } = source;
  for (const key of Object.keys(rest)) site.at(key).error(`\`${key}\` does not go with \`each\`; move it into \`do\``);
  if (child === undefined) {
    site.error("`each` needs `do`: the node to copy for each item");
    return [];
  }
  return itemsOf(each, site.at("each")).flatMap((item) => {
    site.compiler.spend("terms", site.path, 10);
    return expand(child, site.at("do").with({ params: { ...site.params, [as]: item } }));
  });
}

function itemsOf(each: Json, site: Site): Params[string][] {
  const { value, params } = resolve(each, site.params);
  if (Array.isArray(value)) return value.map((item, i) => ({ value: item, params, at: pathTo(site.path, i) }));
  const errors = site.compiler.problems.errors.length;
  const { constant } = site.expr(each, asList);
  if (Array.isArray(constant)) return constant.map((item) => ({ value: literal(item), params: NO_PARAMS }));
  if (site.compiler.problems.errors.length === errors) {
    site.error("`each` is put in at load, so it needs a list that is written out; use `repeat` for one in a key");
  }
  return [];
}
