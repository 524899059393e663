import type { Feature } from "../model/feature.ts";
import type { AgentMigration } from "../model/migration.ts";
import type { Routine } from "../model/world.ts";
import { buildSection } from "../tree/compile/routines.ts";
import { buildJob } from "./job.ts";
import { changeShift, isOnShiftNow, reviewOvertime, Shifts, stopJob } from "./shifts.ts";
import type { JobState } from "./state.ts";

/** The job goes on after the last duty that it began, of those that the edit leaves. */
function nextDuty(duty: number, { agent, archetype, routine }: AgentMigration): number {
  const begun = agent.archetype.job?.routines.slice(0, duty).flatMap((each) => routine(each) ?? []) ?? [];
  return (archetype.job?.routines.indexOf(begun.at(-1) as Routine) ?? -1) + 1;
}

/** Jobs, with their duties and shifts. */
export const JOBS = {
  agent: {
    blank: { onShift: false, shiftPending: false, overtimeEnds: null, duty: 0 },
    create(state, { id }, archetype, stage) {
      state.onShift = isOnShiftNow(stage, archetype, id);
    },
    checkpoint: null,
    save: null,
    migrate: ({ onShift, shiftPending, overtimeEnds, duty }, migration) => ({
      onShift,
      shiftPending,
      overtimeEnds: overtimeEnds && migration.tick(overtimeEnds),
      duty: nextDuty(duty, migration),
    }),
    travel: null,
    frozen: {
      thaw(ctx) {
        const onShift = isOnShiftNow(ctx.stage, ctx.agent.archetype, ctx.agent.id);
        if (onShift !== ctx.state.onShift) changeShift(ctx, onShift);
      },
    },
    view(view, { state }) {
      view.onShift = state.onShift;
    },
  },
  scene: null,
  entity: null,
  systems: [Shifts],
  signals: ["shiftStarted", "shiftEnded"],
  beforeElection(ctx) {
    if (ctx.state.shiftPending) stopJob(ctx);
    if (ctx.state.overtimeEnds !== null) reviewOvertime(ctx, ctx.state.overtimeEnds);
  },
  compile(root) {
    const jobs = buildSection(root.at("jobs"), root.compiler.declared.definition.jobs, buildJob);
    return {
      behaviours: Object.values(jobs),
      forArchetype({ job: name }, site) {
        const job = (name !== undefined && site.at("job").lookUp("job", name, jobs)) || null;
        return { job, behaviours: job ? [job] : [] };
      },
    };
  },
} satisfies Feature<JobState>;
