import type { CheckedCommand } from "../../../schemas/commands.ts";
import type { Problem, Warning } from "../../../schemas/views.ts";
import { NEVER } from "../../core/clock.ts";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { byName, equal } from "../../core/value.ts";
import { deactivate } from "../../election/control.ts";
import { endInterrupt } from "../../interrupt/end.ts";
import { isReceiver } from "../../interrupt/offer.ts";
import type { Agent } from "../../model/body.ts";
import { callElection } from "../../model/signals.ts";
import type { Stage } from "../../model/stage.ts";
import type { SceneState } from "../../model/state.ts";
import { Turn } from "../../model/turn.ts";
import { remainderOf } from "../../model/walk.ts";
import type { Archetype, World } from "../../model/world.ts";
import { settle } from "../../population/settle.ts";
import { spawnAgent, spawnEntity } from "../../population/spawn.ts";
import { NO_PARAMS } from "../../tree/compile/params.ts";
import { abandonRun, rewindStep } from "../../tree/run.ts";
import { loadWorld } from "../../world/load.ts";
import { populate } from "../checkpoint.ts";
import { redefine } from "../commands/entities.ts";
import { sharedSlots, successorOf } from "../stages.ts";
import { carryOver, retime } from "./carry-over.ts";
import { Edit } from "./edit.ts";
import { handlerAfter, sequelOf } from "./runs.ts";
import { threeWay } from "./three-way.ts";

export interface WorldUpdate {
  changed: boolean;
  warnings: Warning[];
  /** The agents whose step starts again. */
  restarted: string[];
  dropped: Problem[];
}

/**
 * A live update, in three parts: find what it would cost, stop in the old world whatever cannot go on in the new,
 * and carry everything else over to a new stage.
 */
export function updateWorld(
  stage: Stage,
  { body, force, dryRun }: CheckedCommand<"updateWorld">,
  mount: (next: Stage) => void,
): WorldUpdate {
  const after = loadWorld(body, stage.world.extensions);
  const { warnings } = after;
  if (JSON.stringify(after.document) === JSON.stringify(stage.world.document))
    return { changed: false, warnings, restarted: [], dropped: [] };

  const edit = new Edit(stage, after);
  const restarted = survey(edit);
  const { dropped } = edit;
  if (dropped.length > 0 && !force) {
    const [{ path, message }] = dropped as [Problem];
    throw new Refusal("conflict", `the update would drop data, so it needs force=true. ${path}: ${message}`, dropped);
  }
  if (!dryRun) {
    stopWhatCannotGoOn(edit);
    mount(nextStage(edit));
  }
  return { changed: true, warnings, restarted, dropped };
}

const sequelFor = ({ before, after }: Edit, { state: { run, interrupt } }: Agent, archetype: Archetype) =>
  run ? sequelOf(before, run, after, archetype, run.hosted ? (interrupt?.kind ?? null) : null) : undefined;

/** Notes what would be lost, and gives the agents whose step would start again. */
function survey(edit: Edit): string[] {
  const { stage, before, after } = edit;
  for (const [key, slot] of before.shared) {
    const holdsValue = !equal(stage.state.shared[slot], before.definition.shared[key]);
    if (holdsValue && !after.shared.has(key)) edit.lose(pathTo("shared", key), "the key is gone, and it holds a value");
  }
  const entities = [...stage.entities.values()].filter((entity) => edit.shapeOf(entity));
  const staying = stage.roster.agents.flatMap((agent) => {
    const archetype = edit.archetypeOf(agent);
    return archetype && edit.socketsOf(agent, archetype) ? [{ agent, archetype }] : [];
  });
  const totals = {
    agents: staying.length + after.agents.filter(({ id }) => !edit.oldSeeds.has(id) && !stage.agent(id)).length,
    entities:
      entities.length + after.entities.filter(({ id }) => !edit.oldShapes.has(id) && !stage.entities.has(id)).length,
  };
  for (const kind of ["agents", "entities"] as const) {
    if (totals[kind] <= LIMITS[kind]) continue;
    throw Refusal.invalid([
      { path: kind, message: `with those made at run time there would be over ${LIMITS[kind]}; remove some` },
    ]);
  }
  return staying
    .filter(({ agent, archetype }) => agent.state.run && !sequelFor(edit, agent, archetype)?.isIntact)
    .map(({ agent }) => agent.id);
}

function stopWhatCannotGoOn(edit: Edit): void {
  const { stage, before, after } = edit;
  // Stopping runs `finally` and `deactivate`, which may spawn and offer, so there is a second look.
  for (let look = 0; look < 2; look++) {
    for (const entity of [...stage.entities.values()]) if (!edit.shapeOf(entity)) stage.remove(entity);
    for (const agent of [...stage.roster.agents]) {
      if (agent.gone) continue;
      const archetype = edit.archetypeOf(agent);
      if (!archetype) stage.remove(agent);
      else {
        const turn = new Turn(stage, agent);
        const { state } = agent;
        if (!handlerAfter(before, state, after, archetype) || !isReceiver(after, archetype))
          endInterrupt(turn, "cancelled");
        stopRun(edit, turn, archetype);
      }
      settle(stage);
    }
    settle(stage);
  }
}

function stopRun(edit: Edit, turn: Turn, archetype: Archetype): void {
  const { stage, agent, state } = turn;
  const sequel = sequelFor(edit, agent, archetype);
  if (state.run && sequel && !sequel.isIntact) rewindStep(turn, state.run, "now");
  const keepsControl = state.behaviour === null || archetype.behaviours.some(({ path }) => path === state.behaviour);
  if (keepsControl && (sequel || !state.run)) return;
  abandonRun(turn);
  if (!keepsControl) deactivate(turn);
  callElection(stage, agent);
}

function sceneAfter({ stage: { state }, before, after }: Edit, tick: number): SceneState {
  const settings = ({
    definition: {
      interrupts: { enabled, maxConcurrent, log },
    },
  }: World) => ({ enabled, maxConcurrent, log });
  const shared = threeWay(
    byName(before.shared, state.shared),
    before.definition.shared,
    after.definition.shared,
    "runTime",
  );
  return {
    ...state,
    tick,
    shared: sharedSlots(after, shared),
    settings: threeWay<number | boolean>(
      state.settings,
      settings(before),
      settings(after),
      "edit",
    ) as SceneState["settings"],
    history: state.history.slice(Math.max(0, state.history.length - after.definition.interrupts.history)),
  };
}

function nextStage(edit: Edit): Stage {
  const { stage: old, before, after } = edit;
  const isRetimed = before.clock.tick !== after.clock.tick;
  const convert = (tick: number) =>
    isRetimed && tick < NEVER ? after.clock.ticksIn(before.clock.secondsIn(tick)) : tick;
  const agents = old.roster.agents.flatMap((agent) => {
    const archetype = edit.archetypeOf(agent);
    const state = archetype && carryOver(edit, agent, archetype);
    return state ? [isRetimed ? retime(state, convert) : state] : [];
  });
  const entities = [...old.entities.values()];
  const stage = successorOf(old, after, sceneAfter(edit, convert(old.state.tick)));
  populate(
    stage,
    entities.map(({ state }) => ({ ...state, roundAt: convert(state.roundAt) })),
    agents,
  );

  for (const entity of entities) {
    const shape = edit.shapeOf(entity);
    const seated = stage.entities.get(entity.id);
    if (seated && shape && shape !== entity.shape) redefine(stage, seated, shape, entity.state.params);
  }
  for (const shape of after.entities)
    if (!edit.oldShapes.has(shape.id) && !stage.bodies.has(shape.id)) spawnEntity(stage, shape, NO_PARAMS);
  for (const seed of after.agents)
    if (!edit.oldSeeds.has(seed.id) && !stage.bodies.has(seed.id)) spawnAgent(stage, seed);
  // The map may have new walls.
  for (const agent of stage.roster.agents) {
    const { walk } = agent.state;
    if (walk && stage.terrain?.isPassable(remainderOf(stage, agent, walk).path) === false) walk.barred = true;
  }
  return stage;
}
