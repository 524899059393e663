import type { Problem } from "../../../schemas/views.ts";
import { LIMITS } from "../../core/limits.ts";
import { Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { equal, own } from "../../core/value.ts";
import type { Agent, Entity } from "../../model/body.ts";
import type { Stage } from "../../model/stage.ts";
import type { EntityShape, Plug } from "../../model/state.ts";
import type { AgentSeed, Archetype, Checker, World } from "../../model/world.ts";
import { checkShape } from "../../population/entity.ts";
import { startingValue } from "../../tree/nodes/blackboard.ts";
import { mergeShape, threeWay } from "./three-way.ts";

const byId = <T extends { id: string }>(items: readonly T[]) => new Map(items.map((item) => [item.id, item]));

/** The difference between two worlds, as it bears on the bodies of a scene. It changes nothing. */
export class Edit {
  readonly before: World;
  readonly oldSeeds: Map<string, AgentSeed>;
  readonly seeds: Map<string, AgentSeed>;
  readonly oldShapes: Map<string, EntityShape>;
  readonly shapes: Map<string, EntityShape>;
  /** What the update would lose, by its place in the world. */
  private readonly losses = new Map<string, string>();
  private readonly plugProblems = new Map<string, string | undefined>();

  constructor(
    readonly stage: Stage,
    readonly after: World,
  ) {
    this.before = stage.world;
    [this.oldSeeds, this.seeds] = [byId(this.before.agents), byId(after.agents)];
    [this.oldShapes, this.shapes] = [byId(this.before.entities), byId(after.entities)];
  }

  get dropped(): Problem[] {
    return [...this.losses].slice(0, LIMITS.problems).map(([path, message]) => ({ path, message }));
  }

  lose(path: string, message: string): void {
    if (!this.losses.has(path)) this.losses.set(path, message);
  }

  /** The archetype that an agent is to have; null if it is to leave. */
  archetypeOf(agent: Agent): Archetype | null {
    const { id, state } = agent;
    const [was, is] = [this.oldSeeds.get(id), this.seeds.get(id)];
    const changed = [...this.before.keys].filter(
      ([key, slot]) => !equal(state.keys[slot], startingValue(agent, key, slot)),
    );
    if (was && !is) {
      if (changed.length > 0)
        this.lose(
          pathTo("agents", id),
          `${quote(id)} is no longer listed, and its blackboard has changed since it started`,
        );
      return null;
    }
    if (this.isDisplaced(id, this.shapes, "agents")) return null;
    const name = is && is.archetype !== was?.archetype ? is.archetype : state.archetype;
    const archetype = this.after.archetypes.get(name);
    if (!archetype) this.lose(pathTo("archetypes", name), `the archetype is gone, and ${quote(id)} has it`);
    for (const [key] of changed) {
      if (!this.after.keys.has(key))
        this.lose(pathTo("blackboard", key), `the key is gone, and it holds a value for ${quote(id)}`);
    }
    return archetype ?? null;
  }

  /** Plugs that the world put there follow the world. Those made at run time stay, if they still compile. */
  socketsOf({ id, state, archetype: old }: Agent, archetype: Archetype): Readonly<Record<string, Plug>> {
    const [was, is] = [this.oldSeeds.get(id)?.sockets, this.seeds.get(id)?.sockets];
    const plugs = Object.entries(
      threeWay(state.sockets, { ...old.sockets, ...was }, { ...archetype.sockets, ...is }, "runTime"),
    );
    const kept = plugs.filter(([name, { key, node, params }]) => {
      if (!this.plugProblems.has(key))
        this.plugProblems.set(
          key,
          this.problemIn((checker) => checker.plug(node, params, name)),
        );
      const problem = this.plugProblems.get(key);
      if (problem)
        this.lose(pathTo("agents", id, "sockets", name), `what is plugged in no longer compiles: ${problem}`);
      return !problem;
    });
    const isArchetypes =
      kept.length === Object.keys(archetype.sockets).length &&
      kept.every(([name, plug]) => own(archetype.sockets, name)?.key === plug.key);
    return isArchetypes ? archetype.sockets : Object.fromEntries(kept);
  }

  /** The shape that an entity is to have; null if it is to leave. */
  shapeOf({ id, shape: now, state }: Entity): EntityShape | null {
    const [was, is] = [this.oldShapes.get(id), this.shapes.get(id)];
    if (was && !is) {
      if (!equal(now.blackboard, was.blackboard))
        this.lose(
          pathTo("entities", id),
          `${quote(id)} is no longer listed, and its blackboard has changed since it started`,
        );
      return null;
    }
    if (this.isDisplaced(id, this.seeds, "entities")) return null;
    if (now === was && is) return equal(was, is) ? now : is;
    const shape = is && !equal(was, is) ? mergeShape(now, was ?? { ...now, blackboard: {} }, is) : now;
    const problem = this.problemIn((checker) => checkShape(checker, shape, state.params, ""));
    if (!problem) return shape;
    this.lose(pathTo("entities", id), `its spot, service point and slots go, as they no longer compile: ${problem}`);
    const { interestSpot: _spot, servicePoint: _point, slots: _slots, ...rest } = shape;
    return rest;
  }

  private isDisplaced(id: string, others: ReadonlyMap<string, unknown>, list: string): boolean {
    const isTaken = others.has(id) || this.after.keys.has(id);
    if (isTaken)
      this.lose(
        pathTo(list, id),
        `${quote(id)} was made at run time, and the world now uses that name for something else`,
      );
    return isTaken;
  }

  private problemIn(check: (checker: Checker) => void): string | undefined {
    const problems = new Problems();
    check(this.after.late.checker(problems));
    return problems.errors[0]?.message;
  }
}
