import type { NodeObject } from "../../schemas/node.ts";
import type { Item, Mapping as MappingDefinition, Timing } from "../../schemas/plans.ts";
import { fingerprint } from "../core/hash.ts";
import { pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { asPositive } from "../expression/convert.ts";
import type { Mapping, Picker } from "../model/mapping.ts";
import type { Expr, Node } from "../model/node.ts";
import { buildNode, buildUnit } from "../tree/compile/build.ts";
import { RESERVED } from "../tree/compile/built-in.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";
import { descendants } from "../tree/frames.ts";
import { CARRYING, POSITION } from "../tree/functions.ts";
import { buildChange } from "./changes.ts";
import { buildFactors, buildSelector } from "./factors.ts";

/** Changes are listed in the order in which the planner takes them to happen. */
const orderOf = (timing: Timing) => (timing === "beforeStart" ? 0 : timing === "finish" ? 2 : 1);

function buildPicker({ tag, where, factors }: Item, site: Site): Picker {
  const tags = [tag].flat();
  const declared = site.compiler.declared.tags;
  for (const each of tags) if (!declared.has(each)) site.at("tag").error(unknownName("tag", each, declared));
  return {
    tags,
    where: where === undefined ? null : site.at("where").condition(where),
    factors: buildFactors(factors, site.at("factors")),
  };
}

const exprsOf = (picker: Picker | null) => (picker ? [picker.where, ...picker.factors.map(({ score }) => score)] : []);

const readsOf = (exprs: readonly (Expr<unknown> | null)[]) => exprs.flatMap((expr) => [...(expr?.reads ?? [])]);

/** Its `do` and its `walk`: its own, or else its type's. */
function buildActs(definition: MappingDefinition, site: Site): Pick<Mapping, "do" | "walk" | "speed"> {
  const { actionTypes } = site.compiler.declared.definition;
  const type =
    definition.type === undefined ? undefined : site.at("type").lookUp("action type", definition.type, actionTypes);
  const siteOf = (key: "do" | "walk") =>
    definition[key] || !type?.[key]
      ? site.at(key)
      : site.with({}, pathTo("actionTypes", definition.type as string, key));
  const { speed, play } = { ...type?.walk, ...definition.walk };
  const walk: NodeObject = {
    name: play ?? "goTo",
    chase: definition.target ? "target" : "self",
    within: definition.target?.reach ?? 0,
    speed,
    play,
  };
  return {
    do: buildUnit(site.path, definition.do ?? type?.do ?? [], siteOf("do"), buildNode),
    walk: buildUnit(site.path, walk, siteOf("walk"), buildNode),
    speed: speed === undefined ? null : siteOf("walk").at("speed").expr(speed, asPositive),
  };
}

const handles = (tree: Node, kind: "pickUp" | "dropOff", local: string) =>
  descendants(tree).some(({ source }) => source[kind] === local);

export function buildMapping(name: string, definition: MappingDefinition, outer: Site): Mapping {
  let site = outer;
  const knowing = (local: string) => (site = site.withLocals(local));
  const target = definition.target && {
    ...buildPicker(definition.target, knowing("target").at("target")),
    reach: definition.target.reach,
    claim: definition.claim ?? definition.target.claim,
  };
  // With no other target, the item is the mapping's target.
  if (definition.item && !target) site = site.with({ params: { target: { value: "item", params: NO_PARAMS } } });
  const item = definition.item ? buildPicker(definition.item, knowing("item").at("item")) : null;
  const selectors = Object.entries(definition.selectors).map(([local, selector]) => {
    const at = site.at("selectors", local);
    if ([...RESERVED, ...site.locals].includes(local)) at.error(`${quote(local)} is a built-in name; choose another`);
    knowing(local);
    return { name: local, ...buildSelector(selector, at) };
  });
  const requires = definition.requires.map((condition, i) => site.at("requires", i).condition(condition));
  const cost = site.at("cost").amount(definition.cost);
  const changes = definition.changes
    .flatMap((change, i) => buildChange(change, site.at("changes", i)) ?? [])
    .sort((a, b) => orderOf(a.timing) - orderOf(b.timing));
  const assumed = changes.filter(({ timing }) => timing !== "interrupt");
  const acts = buildActs(definition, site);
  const takes = target !== undefined && handles(acts.do, "pickUp", "target");
  const drops =
    item !== null && (handles(acts.do, "dropOff", "item") || (!target && handles(acts.do, "dropOff", "target")));

  // A walk is no help to a later mapping unless a condition asks where the agent is.
  const incidental = readsOf([
    cost,
    acts.speed,
    ...exprsOf(target ?? null),
    ...exprsOf(item),
    ...selectors.flatMap(({ exprs }) => exprs),
    ...assumed.flatMap(({ when, assume }) => [when, assume]),
  ]).filter((read) => read !== POSITION);
  return {
    name,
    path: site.path,
    fingerprint: fingerprint([definition, acts.do.id, acts.walk.id]),
    requires,
    cost,
    target: target ?? null,
    item,
    selectors,
    utility: buildFactors(definition.utility, site.at("utility")),
    changes,
    ...acts,
    takes,
    drops,
    replan: definition.replan === undefined ? null : site.compiler.declared.clock.periodOf(definition.replan),
    reads: new Set([
      ...readsOf(requires),
      ...incidental,
      ...(target ? ["key:enabled"] : []),
      ...(item ? [CARRYING] : []),
    ]),
    writes: new Set([
      ...assumed.map(({ writes }) => writes),
      ...(target ? [POSITION] : []),
      ...(takes || drops ? [CARRYING] : []),
    ]),
  };
}
