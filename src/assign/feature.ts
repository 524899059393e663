import { type Problems, pathTo } from "../core/problems.ts";
import { nearestName, quote } from "../core/suggest.ts";
import { grouped, isEmpty, NOTHING, own } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import type { World } from "../model/world.ts";
import { type AssignState, Owners } from "./owners.ts";

function tooFewToAssign({ agents, entities, definition }: World, problems: Problems): void {
  const wanted = agents.flatMap(({ archetype, blackboard }) =>
    Object.entries(own(definition.archetypes, archetype)?.assign ?? {}).map(
      ([key, tag]) => [tag, { archetype, key, listed: own(blackboard, key) }] as const,
    ),
  );
  if (wanted.length === 0) return;
  const offered = grouped(
    entities.flatMap((shape) => (shape.enabled ? shape.tags.map((tag) => [tag, shape] as const) : [])),
  );
  for (const [tag, all] of grouped(wanted)) {
    const shapes = offered.get(tag) ?? [];
    const ids = new Set<unknown>(shapes.map(({ id }) => id));
    const owners = all.filter(({ listed }) => typeof listed !== "string" || ids.has(listed));
    const room = shapes.reduce((sum, { capacity = 1 }) => sum + capacity, 0);
    const left = owners[room];
    if (!left) continue;
    const meant = room === 0 && nearestName(tag, offered.keys());
    const fix = meant ? `did you mean ${quote(meant)}?` : "add more, or raise their `capacity`";
    const message = `${owners.length} agents need an entity tagged ${quote(tag)} and there is room for ${room}, so the rest get null; ${fix}`;
    problems.warn("TooFewToAssign", pathTo("archetypes", left.archetype, "assign", left.key), message);
  }
}

const only = (assigned: AssignState["assigned"], isKept: (key: string, id: string | null) => boolean) =>
  Object.fromEntries(Object.entries(assigned).filter(([key, id]) => isKept(key, id)));

/** Entities, such as beds, that agents are given for their own. */
export const ASSIGNMENTS = {
  agent: {
    blank: { assigned: NOTHING },
    create: null,
    checkpoint: null,
    save: {
      write(saved, { state }) {
        if (!isEmpty(state.assigned)) saved.assigned = state.assigned;
      },
      read(state, { archetype, assigned = NOTHING }, { stage }) {
        const { assign = NOTHING } = stage.world.definition.archetypes[archetype] ?? {};
        state.assigned = only(assigned, (key) => Object.hasOwn(assign, key));
      },
    },
    // An agent that has none, or has lost its own to the edit, is given one again.
    migrate({ assigned }, { agent, archetype, stage, renames }) {
      const [was, is] = [
        renames.keys.record(agent.archetype.definition.assign ?? NOTHING),
        archetype.definition.assign ?? NOTHING,
      ];
      const isKept = (key: string, id: string | null) =>
        own(was, key) === own(is, key) && id !== null && stage.entities.has(id);
      return { assigned: only(renames.keys.record(assigned), isKept) };
    },
    // What it owned is in the scene that it left.
    travel: {
      write({ agent }) {
        delete agent.assigned;
      },
      read() {},
    },
    frozen: null,
    view: null,
  },
  scene: null,
  entity: null,
  systems: [Owners],
  compile: ({ compiler: { declared } }) => ({
    forArchetype({ assign = NOTHING }, site) {
      for (const key of Object.keys(assign))
        site.at("assign", key).lookUp("blackboard key", key, declared.definition.blackboard);
      return {};
    },
  }),
  warn: tooFewToAssign,
} satisfies Feature<AssignState>;
