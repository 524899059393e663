import type { OwnSettings } from "../../schemas/agent.ts";
import { pathTo } from "../core/problems.ts";
import { grouped } from "../core/value.ts";
import type { Node } from "../model/node.ts";
import type { Archetype, Behaviour, Job, World } from "../model/world.ts";

/** The parts of an archetype that follow from its behaviours and its own signal handlers. */
export function indexBehaviours(behaviours: readonly Behaviour[], on: ReadonlyMap<string, Node>) {
  const routines = behaviours.flatMap((behaviour) => behaviour.routines);
  return {
    behaviours,
    on,
    triggers: behaviours.filter(({ hooks }) => hooks.electWhen),
    listeners: grouped([...behaviours.map(({ hooks }) => hooks.on), on].flatMap((handlers) => [...handlers])),
    handlers: grouped(routines.flatMap((routine) => routine.on.map((kind) => [kind, routine] as const))),
  };
}

const variants = new WeakMap<Archetype, Map<string, Archetype>>();

function withJobAndSchedule(world: World, base: Archetype, own: OwnSettings): Archetype {
  // A traveller may name a job or a schedule that this world lacks. It follows its archetype's meanwhile.
  const job = own.job === null ? null : ((world.behaviours.get(pathTo("jobs", own.job ?? "")) as Job) ?? base.job);
  const schedule = own.schedule === null ? null : (world.schedules.get(own.schedule ?? "") ?? base.schedule);
  if (job === base.job && schedule === base.schedule) return base;
  const known = variants.get(base) ?? new Map<string, Archetype>();
  const key = JSON.stringify([job?.path, schedule?.path]);
  const others = base.behaviours.filter((each) => each !== base.job && each !== base.schedule);
  const behaviours = [job, schedule, ...others].filter((each) => each !== null);
  const variant = known.get(key) ?? { ...base, job, schedule, ...indexBehaviours(behaviours, base.on) };
  variants.set(base, known.set(key, variant));
  return variant;
}

/** An archetype with an agent's own job, schedule and speed in place of its usual ones. */
export function variantOf(world: World, name: string, own: OwnSettings): Archetype | undefined {
  const base = world.archetypes.get(name);
  if (!base) return undefined;
  const variant = own.job === undefined && own.schedule === undefined ? base : withJobAndSchedule(world, base, own);
  return own.speed === undefined ? variant : { ...variant, definition: { ...variant.definition, speed: own.speed } };
}
