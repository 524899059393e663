import { NEVER } from "../core/clock.ts";
import { equal } from "../core/value.ts";
import { asId } from "../expression/convert.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import type { AgentMigration } from "../model/migration.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import type { WorldFunction } from "../tree/compile/language.ts";
import { buildSection } from "../tree/compile/routines.ts";
import { readSchedule } from "./present.ts";
import { buildSchedule, nameOfEntry } from "./schedule.ts";
import { entryOf, type Schedule, type ScheduleState } from "./state.ts";
import { entryNeverChosen } from "./warnings.ts";

/** Has an unwatched scene woken for the boundaries of the schedules that agents follow. Each agent wakes by itself. */
class ScheduleAlarms implements System {
  private readonly followed = new Set<Schedule>();

  constructor(private readonly stage: Stage) {}

  added(body: Body): void {
    if (body instanceof Agent && body.archetype.schedule) this.followed.add(body.archetype.schedule);
  }

  get nextAlarm(): number {
    const { gameClock, state, roster } = this.stage;
    let first = NEVER;
    for (const { boundaries } of this.followed) first = Math.min(first, gameClock.nextOf(boundaries, state.tick));
    return roster.size > 0 ? first : NEVER;
  }
}

function migrate({ entry, appointment, asleep }: ScheduleState, migration: AgentMigration): ScheduleState {
  const { before, archetype, tick } = migration;
  const versionOf = (path: string | null = null) => {
    const old = before.routines.get(path ?? "");
    const match = old && migration.routine(old);
    return match?.behaviour === archetype.schedule
      ? { path: match.path, isSame: equal(match.definition, old?.definition) }
      : null;
  };
  const awaited = versionOf(appointment?.entry);
  return {
    entry: versionOf(entry)?.path ?? null,
    appointment:
      appointment && awaited?.isSame
        ? {
            entry: awaited.path,
            startsAt: tick(appointment.startsAt),
            measureAt: appointment.measureAt && tick(appointment.measureAt),
          }
        : null,
    asleep,
  };
}

const scheduled: WorldFunction = {
  takes: [0, 1],
  build([id], names) {
    if (!id) names.needsAgent("scheduled() with no id");
    const entries = Object.values(names.declared.definition.schedules).flat();
    return {
      evaluate(ctx) {
        const body = id ? ctx.body(asId(id.evaluate(ctx))) : ctx.agent;
        ctx.watch(body.id);
        return (body instanceof Agent && entryOf(body)?.name) || null;
      },
      refersTo: { what: "schedule entry named", names: entries.flatMap((entry) => nameOfEntry(entry) ?? []) },
    };
  },
};

/** Each agent's day: where to be, and what to do there. */
export const SCHEDULES = {
  agent: {
    blank: { entry: null, appointment: null, asleep: false },
    create: null,
    checkpoint: null,
    save: null,
    migrate,
    travel: null,
    // Its next update reads the schedule afresh.
    frozen: null,
    view(view, agent) {
      const { schedule } = agent.archetype;
      if (!schedule) return;
      const entry = entryOf(agent);
      view.schedule = schedule.title;
      view.entry = entry ? { index: schedule.routines.indexOf(entry), name: entry.name } : null;
      view.asleep = agent.state.asleep;
    },
  },
  scene: null,
  entity: null,
  systems: [ScheduleAlarms],
  beforeElection: readSchedule,
  compile(root) {
    const all = buildSection(root.at("schedules"), root.compiler.declared.definition.schedules, buildSchedule);
    return {
      behaviours: Object.values(all),
      world: { schedules: new Map(Object.entries(all)) },
      forArchetype({ schedule: name }, site) {
        const schedule = (name !== undefined && site.at("schedule").lookUp("schedule", name, all)) || null;
        return { schedule, behaviours: schedule ? [schedule] : [] };
      },
    };
  },
  warn: entryNeverChosen,
  functions: { scheduled },
} satisfies Feature<ScheduleState>;
