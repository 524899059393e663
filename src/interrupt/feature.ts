import { NEVER } from "../core/clock.ts";
import { threeWay } from "../core/three-way.ts";
import { equal, NONE, NOTHING } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import type { World } from "../model/world.ts";
import { listedFrom } from "../tree/compile/routines.ts";
import { ActiveInterrupts } from "./cap.ts";
import { OFFER_COMMANDS } from "./commands.ts";
import { endInterrupt } from "./end.ts";
import { INTERRUPT_NODES } from "./nodes.ts";
import { ServiceChanges } from "./queue.ts";
import { buildReactions } from "./reactions.ts";
import { OfferSources } from "./sources.ts";
import type { OffersState, QueueState, ReceiverState } from "./state.ts";
import { viewInterrupt } from "./views.ts";

const mapsOf = ({ definition }: World) => definition.maps ?? definition.map;

function settingsOf({ definition }: World): OffersState["settings"] {
  const { enabled, maxConcurrent, log } = definition.interrupts;
  return { enabled, maxConcurrent, log };
}

/** Offers, with their cooldowns, cap and marks, and the interest spots and service points that make them. */
export const INTERRUPTS = {
  agent: {
    blank: { interrupt: null, lastInterrupt: null, interruptCounts: NOTHING, endings: NONE, visits: NONE },
    create: null,
    checkpoint: null,
    save: {
      write(saved, { state: { lastInterrupt, interruptCounts } }) {
        saved.interrupts = { ...(lastInterrupt !== null && { last: lastInterrupt }), counts: interruptCounts };
      },
      read(state, { interrupts }) {
        state.lastInterrupt = interrupts.last ?? null;
        state.interruptCounts = interrupts.counts;
      },
    },
    migrate({ interrupt, lastInterrupt, interruptCounts, endings, visits }, { handler, tick, renames: { kinds } }) {
      const renamed = <T extends { kind: string }>(old: T): T => ({ ...old, kind: kinds.of(old.kind) ?? old.kind });
      return {
        interrupt:
          interrupt && handler
            ? { ...renamed(interrupt), routine: handler.path, deadline: tick(interrupt.deadline) }
            : null,
        lastInterrupt: lastInterrupt && kinds.of(lastInterrupt),
        interruptCounts: kinds.record(interruptCounts),
        endings: endings.map((ending) => ({ ...renamed(ending), tick: tick(ending.tick) })),
        visits: visits.map((visit) => ({ ...visit, due: tick(visit.due) })),
      };
    },
    travel: {
      write(traveller, { state }, { world, state: now }) {
        const secondsSince = (tick: number) => world.clock.secondsIn(now.tick - tick);
        traveller.endings = state.endings.map(({ kind, source, tick }) => ({ kind, source, ago: secondsSince(tick) }));
      },
      read(state, { endings }, { world, state: now }) {
        const tickOf = (ago: number) => now.tick - world.clock.ticksIn(ago);
        state.endings = endings.map(({ kind, source, ago }) => ({ kind, source, spot: null, tick: tickOf(ago) }));
      },
    },
    // A frozen agent declines offers, as any paused agent does.
    frozen: null,
    view: viewInterrupt,
  },
  scene: {
    create: (world) => ({
      settings: settingsOf(world),
      history: [],
      offersMade: 0,
      leases: { count: 0, required: false },
    }),
    save: {
      read(state) {
        state.history = [];
      },
    },
    migrate({ settings, history, offersMade, leases }, { before, after }) {
      const merged = threeWay<number | boolean>(settings, settingsOf(before), settingsOf(after), "edit");
      return {
        settings: merged as OffersState["settings"],
        history: history.slice(Math.max(0, history.length - after.definition.interrupts.history)),
        offersMade,
        leases,
      };
    },
    keptInRollback: ["leases"],
  },
  entity: {
    create: () => ({ queue: [], served: [], roundAt: NEVER, line: NONE, failures: NONE }),
    save: null,
    migrate: ({ queue, served, roundAt, line, failures }, { tick, before, after }) => ({
      queue,
      served,
      roundAt: tick(roundAt),
      line: line.length > 0 && equal(mapsOf(before), mapsOf(after)) ? line : NONE,
      failures: failures.map(({ staff, until }) => ({ staff, until: tick(until) })),
    }),
  },
  systems: [ActiveInterrupts, ServiceChanges, OfferSources],
  beforeElection(ctx) {
    const { interrupt } = ctx.state;
    if (interrupt && ctx.reachedInScene(interrupt.deadline)) endInterrupt(ctx, "expired");
  },
  compile(root) {
    const { definition } = root.compiler.declared;
    const { kinds } = definition.interrupts;
    for (const [name, { replaces }] of Object.entries(kinds))
      listedFrom(root.at("interrupts", "kinds", name, "replaces"), "interrupt kind", replaces, kinds);
    const reactions = buildReactions(definition.reactions, root.at("reactions"));
    return {
      behaviours: [reactions],
      world: { kinds: new Map(Object.entries(definition.interrupts.kinds)) },
      forArchetype: (archetype) => ({
        behaviours: archetype.reactions && reactions.routines.length > 0 ? [reactions] : [],
      }),
    };
  },
  nodes: INTERRUPT_NODES,
  commands: OFFER_COMMANDS,
} satisfies Feature<ReceiverState, OffersState, QueueState>;
