import type { OwnSettings } from "../../../schemas/agent.ts";
import { mapOf } from "../../core/position.ts";
import { Problems } from "../../core/problems.ts";
import { threeWay } from "../../core/three-way.ts";
import { equal, NOTHING, own } from "../../core/value.ts";
import type { Agent, Entity } from "../../model/body.ts";
import { placeOfShape } from "../../model/body.ts";
import { shapeOnGround } from "../../model/ground.ts";
import { onKnownMap } from "../../model/maps.ts";
import { renamesIn, type WorldRenames } from "../../model/renames.ts";
import type { Stage } from "../../model/stage.ts";
import type { EntityShape, Plug } from "../../model/state.ts";
import type { AgentSeed, Archetype, Checker, World } from "../../model/world.ts";
import { checkShape } from "../../population/entity.ts";
import { matchCooldowns } from "./match-cooldowns.ts";
import { matchRoutines, type RoutineMigration } from "./match-routines.ts";
import { mergeShape } from "./merge-shape.ts";

const byId = <T extends { id: string }>(items: readonly T[]) => new Map(items.map((item) => [item.id, item]));

/** The difference between two worlds, as it bears on the bodies of a scene. It changes nothing. */
export class Edit {
  readonly before: World;
  readonly renames: WorldRenames;
  readonly matches: RoutineMigration;
  readonly cooldownId: (id: string) => string | undefined;
  readonly oldSeeds: Map<string, AgentSeed>;
  readonly seeds: Map<string, AgentSeed>;
  readonly oldShapes: Map<string, EntityShape>;
  readonly shapes: Map<string, EntityShape>;
  /** Caches compile errors, by a plug's key or an entity's shape. */
  private readonly problems = new Map<string | EntityShape, string | undefined>();

  constructor(
    readonly stage: Stage,
    readonly after: World,
  ) {
    this.before = stage.world;
    this.renames = renamesIn(after.definition);
    this.matches = matchRoutines(this.before, after, this.renames.kinds);
    this.cooldownId = matchCooldowns(this.before, after, this.matches);
    [this.oldSeeds, this.seeds] = [byId(this.before.agents), byId(after.agents)];
    [this.oldShapes, this.shapes] = [byId(this.before.entities), byId(after.entities)];
  }

  /** The agents and entities that the new world brings in. */
  get newcomers(): { agents: AgentSeed[]; entities: EntityShape[] } {
    const { stage, after } = this;
    return {
      agents: after.agents.filter(({ id }) => !this.oldSeeds.has(id) && !stage.agent(id)),
      entities: after.entities.filter(({ id }) => !this.oldShapes.has(id) && !stage.entities.has(id)),
    };
  }

  /** Why the edit removes a body, if it does: the body is no longer listed, or its id now names something else. */
  evictionOf(id: string, list: "agents" | "entities"): "unlisted" | "displaced" | undefined {
    const [was, is, others] =
      list === "agents" ? [this.oldSeeds, this.seeds, this.shapes] : [this.oldShapes, this.shapes, this.seeds];
    if (was.has(id) && !is.has(id)) return "unlisted";
    return others.has(id) || this.after.keys.has(id) ? "displaced" : undefined;
  }

  /** An archetype set at run time survives, unless the edit changes that agent's archetype. Null if dropped. */
  archetypeNameOf({ id, state }: Agent): string | null {
    const { archetypes } = this.renames;
    const [was, is] = [this.oldSeeds.get(id), this.seeds.get(id)];
    const name = archetypes.of(state.archetype);
    return is && (name === null || is.archetype !== (was && archetypes.of(was.archetype))) ? is.archetype : name;
  }

  /** An agent's archetype in the new world; undefined if the agent is to be removed. */
  archetypeOf(agent: Agent): Archetype | undefined {
    const name = this.archetypeNameOf(agent);
    return name === null || this.evictionOf(agent.id, "agents")
      ? undefined
      : this.after.archetypeFor(name, this.ownSettingsOf(agent));
  }

  ownSettingsOf({ id, state }: Agent): OwnSettings {
    const [was, is] = [this.oldSeeds.get(id)?.own ?? NOTHING, this.seeds.get(id)?.own ?? NOTHING];
    return was === is ? state.own : threeWay<unknown>(state.own, was, is, "edit");
  }

  /** Plugs that the world put there follow the world, and those made at run time stay. Some may no longer compile. */
  plugsOf({ id, state, archetype: old }: Agent, archetype: Archetype): [socket: string, Plug][] {
    const was = { ...old.sockets, ...this.oldSeeds.get(id)?.sockets };
    const is = { ...archetype.sockets, ...this.seeds.get(id)?.sockets };
    return Object.entries(threeWay(state.sockets, was, is, "runTime"));
  }

  problemInPlug(socket: string, { key, node, params }: Plug): string | undefined {
    return this.problemIn(key, (checker) => checker.plug(node, params, socket));
  }

  /** The sockets that an agent is to have. */
  socketsOf(agent: Agent, archetype: Archetype): Readonly<Record<string, Plug>> {
    const kept = this.plugsOf(agent, archetype).filter(([socket, plug]) => !this.problemInPlug(socket, plug));
    const canShare =
      kept.length === Object.keys(archetype.sockets).length &&
      kept.every(([socket, plug]) => own(archetype.sockets, socket)?.key === plug.key);
    return canShare ? archetype.sockets : Object.fromEntries(kept);
  }

  /**
   * An entity's shape in the new world. If its trees no longer compile, the parts that hold them are dropped, and
   * `problem` says why.
   */
  shapeOf({ id, shape: now, state }: Entity): { shape: EntityShape; problem?: string } {
    const [was, is] = [this.oldShapes.get(id), this.shapes.get(id)];
    if (now === was && is) return { shape: equal(was, is) ? now : is };
    const isEdited = is && !equal(was, is);
    const before = was ?? { ...now, blackboard: {} };
    const merged = isEdited ? mergeShape(now, before, is, this.renames.entityKeys(is.blackboard)) : now;
    const map = mapOf(onKnownMap(this.after, placeOfShape(merged)));
    const shape = shapeOnGround(this.after.maps, map === merged.map ? merged : { ...merged, map });
    const problem = this.problemIn(now, (checker) => checkShape(checker, shape, state.params, ""));
    if (!problem) return { shape };
    const { interestSpot: _spot, servicePoint: _point, portal: _portal, slots: _slots, ...rest } = shape;
    return { shape: rest, problem };
  }

  private problemIn(subject: string | EntityShape, check: (checker: Checker) => void): string | undefined {
    if (!this.problems.has(subject)) {
      const problems = new Problems();
      check(this.after.compiler.checker(problems));
      this.problems.set(subject, problems.errors[0]?.message);
    }
    return this.problems.get(subject);
  }
}
