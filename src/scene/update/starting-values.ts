import type { Json } from "../../../schemas/common.ts";
import type { Warning } from "../../../schemas/views.ts";
import { samePoint } from "../../core/geometry.ts";
import { Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { equal, own } from "../../core/value.ts";
import { writeKey } from "../../model/blackboard.ts";
import type { Agent } from "../../model/body.ts";
import type { Stage } from "../../model/stage.ts";
import { TickContext } from "../../model/tick-context.ts";
import type { AgentSeed, Archetype, World } from "../../model/world.ts";
import { face, teleport } from "../../movement/walk.ts";
import type { Edit } from "./edit.ts";

/** One value that a world gives an agent as it spawns. */
interface StartingValue {
  /** Where the world gives it. */
  path: string;
  value: Json;
  /** Whether the agent has that value now. */
  isHeld(stage: Stage, agent: Agent): boolean;
  apply(stage: Stage, agent: Agent): void;
}

/** What one world makes an agent from. `seed` is undefined for an agent that was made at run time. */
type Origin = { world: World; archetype: Archetype; seed: AgentSeed | undefined };

const startingKey = ({ world, archetype, seed }: Origin, key: string): Json | undefined =>
  seed && Object.hasOwn(seed.blackboard, key) ? seed.blackboard[key] : archetype.keys[world.keys.get(key) ?? -1];

/** Keyed by what each is the value of. A world may have many keys, so only those that are listed are looked at. */
function startingValues(origin: Origin, { state }: Agent, keys: readonly string[]): Map<string, StartingValue> {
  const { world, archetype, seed } = origin;
  const values = new Map<string, StartingValue>();
  const entry = world.paths.get(state.id) as string;
  for (const key of keys) {
    if ((!seed && Object.hasOwn(state.starting, key)) || Object.hasOwn(state.assigned, key)) continue;
    const isOwn = seed !== undefined && Object.hasOwn(seed.blackboard, key);
    const inherited = Object.hasOwn(archetype.definition.blackboard, key) ? pathTo("archetypes", archetype.name) : "";
    const value = startingKey(origin, key) as Json;
    values.set(`blackboard.${key}`, {
      path: pathTo(isOwn ? entry : inherited, "blackboard", key),
      value,
      isHeld: (stage, agent) => equal(agent.state.keys[stage.world.keys.get(key) as number], value),
      apply: (stage, agent) => writeKey(stage, agent, world.keys.get(key) as number, value),
    });
  }
  for (const need of archetype.needs) {
    const level = seed && own(seed.needs, need.name);
    values.set(`needs.${need.name}`, {
      path: level === undefined ? pathTo(need.path, "level") : pathTo(entry, "needs", need.name),
      value: level ?? need.level,
      isHeld: () => false,
      apply: (stage, agent) => need.write(new TickContext(stage, agent), level ?? need.level),
    });
  }
  if (!seed) return values;
  const written = world.definition.agents[Number(/\d+/.exec(entry))];
  values.set("at", {
    path: pathTo(entry, "at"),
    // As written, so that moving the entity that an agent started at is no edit of the agent.
    value: [written?.at ?? null, written?.map ?? null],
    isHeld: (stage, agent) => samePoint(stage.positionOf(agent), seed.at),
    apply: (stage, agent) => teleport(stage, agent, seed.at),
  });
  return values.set("facing", {
    path: pathTo(entry, "facing"),
    value: seed.facing,
    isHeld: (_, agent) => agent.state.facing === seed.facing,
    apply: (stage, agent) => face(stage, agent, seed.facing),
  });
}

/** Warns of each edited starting value that living agents do not take, since they keep the values that they have. */
export function unappliedStartingValues(edit: Edit): Warning[] {
  const keptKeys = [...edit.after.keys.keys()].filter((key) => edit.before.keys.has(key));
  const keepers = new Map<string, string[]>();
  for (const agent of edit.stage.roster.agents) {
    const archetype = edit.archetypeOf(agent);
    if (!archetype) continue;
    const was = { world: edit.before, archetype: agent.archetype, seed: edit.oldSeeds.get(agent.id) };
    const is = { world: edit.after, archetype, seed: edit.seeds.get(agent.id) };
    const keys = keptKeys.filter((key) => !equal(startingKey(was, key), startingKey(is, key)));
    const before = startingValues(was, agent, keys);
    for (const [name, now] of startingValues(is, agent, keys)) {
      const old = before.get(name);
      if (!old || equal(old.value, now.value) || now.isHeld(edit.stage, agent)) continue;
      keepers.get(now.path)?.push(agent.id) ?? keepers.set(now.path, [agent.id]);
    }
  }
  const problems = new Problems();
  for (const [path, [first, ...rest]] of keepers) {
    const who = `${quote(first as string)}${rest.length > 0 ? ` and ${rest.length} more keep theirs` : " keeps its own"}`;
    const message = `a starting value is for new agents, and ${who}; to apply it, PATCH the scene with ${JSON.stringify({ reset: [path] })}`;
    problems.warn("StartingValueNotApplied", path, message);
  }
  return problems.warnings;
}

/** Checks paths of starting values, and gives a function that applies each to the agents that take it from there. */
export function checkReset(stage: Stage, paths: readonly string[], problems: Problems): () => void {
  if (paths.length === 0) return () => {};
  const { world } = stage;
  const seeds = new Map(world.agents.map((seed) => [seed.id, seed]));
  const [wanted, known] = [new Set(paths), new Set<string>()];
  const keys = [...world.keys.keys()].filter((key) => paths.some((path) => path.endsWith(pathTo("blackboard", key))));
  const writes: (() => void)[] = [];
  for (const agent of stage.roster.agents) {
    const origin = { world, archetype: agent.archetype, seed: seeds.get(agent.id) };
    for (const { path, apply } of startingValues(origin, agent, keys).values()) {
      known.add(path);
      if (wanted.has(path) && !agent.isFrozen) writes.push(() => apply(stage, agent));
    }
  }
  for (const [i, path] of paths.entries()) {
    if (!known.has(path))
      problems.error(
        pathTo("reset", i),
        `no agent takes a starting value from ${quote(path)}; give the \`path\` of a StartingValueNotApplied warning`,
      );
  }
  return () => {
    for (const write of writes) write();
  };
}
