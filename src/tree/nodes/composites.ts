import type { Logic, Node } from "../../model/node.ts";
import { buildNodes } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { inOrder } from "./ordered.ts";
import { parallel } from "./parallel.ts";
import { byLot, byScore, ranked } from "./ranked.ts";
import { select } from "./select.ts";

type ListKey = "select" | "all" | "any" | "race" | "scored" | "random";

const composite = (key: ListKey, logic: (children: Node[]) => Logic): NodeKind => ({
  build: (source, site) => logic(buildNodes(source[key] ?? [], site.at(key))),
});

const ordered = (key: "sequence" | "fallback"): NodeKind => ({
  takes: key === "sequence" ? ["abort", "resume"] : ["abort"],
  build: (source, site) => inOrder(key, buildNodes(source[key] ?? [], site.at(key)), source.abort, source.resume),
});

export const COMPOSITE_NODES = {
  sequence: ordered("sequence"),
  fallback: ordered("fallback"),
  select: composite("select", select),
  all: composite("all", (children) => parallel("all", children)),
  any: composite("any", (children) => parallel("any", children)),
  race: composite("race", (children) => parallel("race", children)),
  scored: composite("scored", (children) => ranked(children, byScore)),
  random: composite("random", (children) => ranked(children, byLot)),
};
