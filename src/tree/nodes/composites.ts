import { LIMITS } from "../../core/limits.ts";
import type { Logic, Node } from "../../model/node.ts";
import { buildNodes } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { inOrder } from "./ordered.ts";
import { parallel } from "./parallel.ts";
import { byScore, byWeightedDraw, ranked } from "./ranked.ts";
import { select } from "./select.ts";

type ListKey = "select" | "scored" | "random";

const composite = (key: ListKey, logic: (children: Node[]) => Logic): NodeKind => ({
  build: (source, site) => logic(buildNodes(source[key] ?? [], site.at(key))),
});

const sideBySide = (key: "all" | "any" | "race"): NodeKind => ({
  build(source, site) {
    const children = buildNodes(source[key] ?? [], site.at(key));
    if (children.length > LIMITS.sideBySide) {
      site.at(key).error(`at most ${LIMITS.sideBySide} nodes may run side by side; use a sequence`);
    }
    return parallel(key, children);
  },
});

const ordered = (key: "sequence" | "fallback"): NodeKind => ({
  build: (source, site) => inOrder(key, buildNodes(source[key] ?? [], site.at(key)), source.abort, source.resume),
});

export const COMPOSITE_NODES = {
  sequence: ordered("sequence"),
  fallback: ordered("fallback"),
  select: composite("select", select),
  all: sideBySide("all"),
  any: sideBySide("any"),
  race: sideBySide("race"),
  scored: composite("scored", (children) => ranked(children, byScore)),
  random: composite("random", (children) => ranked(children, byWeightedDraw)),
};
