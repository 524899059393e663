import type { OwnSettings } from "../../schemas/agent.ts";
import { World as WorldDefinition } from "../../schemas/world.ts";
import { withInheritance } from "../archetype/extends.ts";
import { variantOf } from "../archetype/variants.ts";
import { dayLengthIn } from "../clock/declare.ts";
import { LIMITS } from "../core/limits.ts";
import { Problems } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { isObject } from "../core/value.ts";
import { readDocument } from "../document/read.ts";
import { salvage } from "../document/validate.ts";
import type { Extensions } from "../model/extensions.ts";
import { firstMapOf } from "../model/maps.ts";
import { sizeOfValues } from "../model/stored-size.ts";
import type { World } from "../model/world.ts";
import { checkerAt } from "../tree/compile/checker.ts";
import { Compiler } from "../tree/compile/compiler.ts";
import { Site } from "../tree/compile/site.ts";
import { buildArchetype } from "./archetypes.ts";
import { buildCast, listCast } from "./cast.ts";
import { declare } from "./declarations.ts";
import { FEATURES, LANGUAGE } from "./features.ts";
import { readMaps, routesOn } from "./maps.ts";
import { checkRenamed } from "./renamed.ts";
import { runtimeCompiler } from "./runtime-compiler.ts";
import { checkUnused } from "./unused.ts";
import { LazyWarnings } from "./warnings/warn.ts";

const NOT_JOINED =
  "these files were not given; send the world with `townsfolk push`, or give their contents in the option `files`";

/** Checks and compiles a world, given as data or as JSON or YAML text. Throws a `Refusal` with all of its errors. */
export function loadWorld(source: unknown, extensions: Extensions = {}): World {
  const document = typeof source === "string" || source instanceof Uint8Array ? readDocument(source) : source;
  // Elsewhere an empty list stands for an empty object, but as a live update that would empty a scene.
  if (Array.isArray(document))
    throw Refusal.invalid([{ path: "", message: "a world is an object, and this is a list" }]);
  if (isObject(document) && document.include) throw Refusal.invalid([{ path: "include", message: NOT_JOINED }]);
  const problems = new Problems();
  const definition = salvage(WorldDefinition, withInheritance(document, problems), problems, "", dayLengthIn(document));
  if (!definition) throw Refusal.invalid(problems.errors);
  const maps = readMaps(definition, problems);
  const cast = listCast(definition, maps, problems);
  const grounds = new Map([...maps].map(([name, { ground }]) => [name, ground]));
  const declared = declare(definition, extensions, grounds, cast, problems);
  const root = new Site(new Compiler(LANGUAGE, declared, problems), "");
  const sections = FEATURES.all.flatMap((feature) => feature.compile?.(root) ?? []);
  const archetypes = Object.entries(definition.archetypes).map(([name, archetype]) =>
    buildArchetype(name, archetype, sections, root.at("archetypes", name)),
  );
  const { entities, agents } = buildCast(cast, checkerAt(root), declared.ids);
  const starting = agents.reduce(
    (sum, { blackboard }) => (sum > LIMITS.storedValues ? sum : sum + sizeOfValues(blackboard)),
    0,
  );
  if (starting > LIMITS.storedValues) {
    problems.error(
      "agents",
      `their own starting values come to over ${LIMITS.storedValues} characters; put what they share in an archetype`,
    );
  }
  checkRenamed(definition, entities, problems);
  checkUnused(root.compiler);
  problems.refuseIfAny();

  const behaviours = sections.flatMap((section) => section.behaviours ?? []);
  const world: World = Object.assign(new LazyWarnings(root.compiler), {
    ...Object.assign({}, ...sections.map((section) => section.world)),
    document,
    definition,
    extensions,
    features: FEATURES,
    clock: declared.clock,
    keys: declared.keys,
    shared: declared.shared,
    nodeKinds: declared.nodeKinds,
    behaviours: new Map(behaviours.map((behaviour) => [behaviour.path, behaviour])),
    routines: new Map(behaviours.flatMap(({ routines }) => routines.map((routine) => [routine.path, routine]))),
    archetypes: new Map(archetypes.map((archetype) => [archetype.name, archetype])),
    archetypeFor: (name: string, own: OwnSettings) => variantOf(world, name, own),
    entities,
    paths: cast.paths,
    agents,
    maps: grounds,
    firstMap: firstMapOf(definition),
    routes: routesOn(maps),
    compiler: runtimeCompiler(declared),
  });
  return world;
}
