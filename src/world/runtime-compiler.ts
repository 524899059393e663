import { Problems, pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { Mistake } from "../expression/term.ts";
import type { Assignable, Expr, Node } from "../model/node.ts";
import type { RuntimeCompiler } from "../model/world.ts";
import { assignable } from "../tree/compile/assignable.ts";
import { buildNode, buildUnit } from "../tree/compile/build.ts";
import { RESERVED } from "../tree/compile/built-in.ts";
import { checkerAt } from "../tree/compile/checker.ts";
import { Compiler } from "../tree/compile/compiler.ts";
import type { Declarations } from "../tree/compile/language.ts";
import { literal, mentions, NO_PARAMS } from "../tree/compile/params.ts";
import { Site } from "../tree/compile/site.ts";
import { LANGUAGE } from "./features.ts";

/**
 * The nodes or expressions that each cache may hold. Compiling again gives the same result, so a full cache is simply
 * emptied.
 */
const CACHED = 20_000;

class Cache<T> {
  private readonly items = new Map<string, T>();
  private weight = 0;

  get(key: string, make: () => [item: T, weight: number]): T {
    const known = this.items.get(key);
    if (known) return known;
    const [item, weight] = make();
    this.weight += weight;
    if (this.weight > CACHED) {
      this.items.clear();
      this.weight = weight;
    }
    this.items.set(key, item);
    return item;
  }
}

export function runtimeCompiler(declared: Declarations): RuntimeCompiler {
  const siteAt = (path: string, problems = new Problems()) =>
    new Site(new Compiler(LANGUAGE, declared, problems), path);
  const [nodes, expressions, keys] = [new Cache<Node>(), new Cache<Expr>(), new Cache<Assignable>()];

  function forUserCode<T>(build: (site: Site) => T | undefined): [T, number] {
    const site = siteAt("");
    const built = site.attempt(() => build(site));
    const [problem] = site.compiler.problems.errors;
    if (problem) throw new Mistake(problem.message);
    return [built as T, 10];
  }

  return {
    paramsFor(source, exists) {
      const isNew = (name: string) =>
        exists(name) && !declared.ids.has(name) && !declared.keys.has(name) && !RESERVED.includes(name);
      const ids = [...mentions(source)].filter(isNew);
      return ids.length === 0
        ? NO_PARAMS
        : Object.fromEntries(ids.map((id) => [id, { value: literal(id), params: NO_PARAMS }]));
    },
    checker: (problems) => checkerAt(siteAt("", problems)),
    nodeOf: (socket, { key, node, params }) =>
      nodes.get(`${key} ${socket}`, () => {
        const site = () => siteAt(pathTo("sockets", socket)).with({ params });
        const build = (source: typeof node, at: Site): [Node, number] => [
          buildUnit(at.path, source, at, buildNode),
          at.compiler.spent.nodes,
        ];
        try {
          return build(node, site());
        } catch (error) {
          // A tree that plugs itself in with ever longer arguments outgrows the budgets in the end.
          if (error instanceof Refusal) return build({ check: false }, site());
          throw error;
        }
      }),
    expression: (source) => expressions.get(source, () => forUserCode((site) => site.expr(source, (value) => value))),
    assignable: (key) => keys.get(key, () => forUserCode((site) => assignable(site, key))),
  };
}
