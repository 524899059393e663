import type { Outcome } from "../../../schemas/common.ts";
import type { SceneEvent } from "../../../schemas/events.ts";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import type { Frame } from "../../model/frame.ts";
import type { Node } from "../../model/node.ts";
import type { Stage } from "../../model/stage.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { Archetype, Behaviour, Routine, World } from "../../model/world.ts";
import type { Use } from "../../objects/use-slot.ts";
import { routineOf } from "../../tree/frames.ts";
import { type HealthProblem, listed, spanOf } from "./symptoms.ts";

/** A part of the world that did not run, and the agents that could have run it. */
type Unused = { path: string; what: string; agents: string[]; advice: string };

/** Finds the duties, methods, reactions, schedule entries, slots and lines that never ran. */
export class Coverage {
  /** The paths of the routines that started an action or succeeded, and of the slots and lines that were used. */
  readonly #ran = new Set<string>();
  /** The kinds of interrupt that were offered, or that an entity is there to offer. */
  readonly #offered: Set<string | undefined>;
  /** The ids of all who have had each archetype, counting its variants with an agent's own job or schedule. */
  readonly #agents = new Map<Archetype, Set<string>>();
  #hadPlayer = false;

  constructor(private readonly world: World) {
    this.#offered = new Set(
      world.entities.flatMap(({ interestSpot, servicePoint }) => [interestSpot?.kind, servicePoint?.kind]),
    );
  }

  add(event: SceneEvent): void {
    if (event.type === "interrupt.accepted" || event.type === "interrupt.declined") this.#offered.add(event.kind);
    if (event.type === "said" || event.type === "asked") this.#ran.add(pathTo("lines", event.line));
  }

  sample({ roster, players }: Stage): void {
    this.#hadPlayer ||= players.size > 0;
    for (const { id, archetype } of roster.agents) {
      const ids = this.#agents.get(archetype);
      if (ids) ids.add(id);
      else this.#agents.set(archetype, new Set([id]));
    }
  }

  nodeEnded({ run, world }: TickContext, node: Node, { state }: Frame, outcome: Outcome): void {
    if (!run || state === null) return;
    const routine = routineOf(world, run);
    if (node.logic.action || node.kind === "travel" || (outcome === "success" && node === routine.steps.at(-1)))
      this.#ran.add(routine.path);
    const use = node.kind === "useSlot" ? (state as Use) : undefined;
    if (use?.plugged !== undefined) this.#ran.add(this.#slotPath(use.id, use.slot));
  }

  problems(stage: Stage, seconds: number): HealthProblem[] {
    const unused = [
      ...[...this.world.behaviours.values()].flatMap((each) => this.#unusedIn(each)),
      ...this.#unusedSlots(),
      ...this.#unusedLines(),
    ];
    return unused.slice(0, LIMITS.problems).map(({ path, what, agents, advice }) => {
      const who = agents.length > 0 ? ` for ${listed(agents)}` : "";
      const message = `${what} never ran${who} in ${spanOf(stage, seconds)}; ${advice}`;
      return { code: "NeverRan", path, message, agents, from: 0, seconds };
    });
  }

  /** Leaves out what only the game could have set off: a behaviour that nobody had, or a kind that nothing offered. */
  #unusedIn(behaviour: Behaviour): Unused[] {
    const isExpected = (routine: Routine) =>
      routine.path.endsWith("]") && routine.steps.length > 0 && !this.#needsTheGame(routine);
    const unused = behaviour.routines.filter((routine) => isExpected(routine) && !this.#ran.has(routine.path));
    if (unused.length === 0) return [];
    const owners = [...this.#agents].filter(([{ behaviours }]) => behaviours.includes(behaviour));
    const agents = owners.flatMap(([, ids]) => [...ids]);
    if (agents.length === 0) return [];
    return unused.map(({ path, name, when, on }) => ({
      path,
      what: name === null ? "this" : quote(name),
      agents,
      advice: when
        ? `see whether its \`when\`, ${quote(when.text)}, can hold`
        : on.length > 0
          ? "see whether it is offered, and why offers are declined"
          : behaviour.path.startsWith("schedules")
            ? "see whether its hours and `days` came in this run, whether an earlier entry hid it, and whether its first action can start"
            : `see whether ${quote(behaviour.name)} ever wins an election, and whether its first action can start`,
    }));
  }

  #needsTheGame({ on }: Routine): boolean {
    return on.length > 0 && !on.some((kind) => this.#offered.has(kind));
  }

  #unusedSlots(): Unused[] {
    return this.world.entities.flatMap(({ id, slots = [] }) =>
      [...slots.keys()]
        .map((slot) => this.#slotPath(id, slot))
        .filter((path) => !this.#ran.has(path))
        .map((path) => ({
          path,
          what: `this slot of ${quote(id)}`,
          agents: [],
          advice: "see whether a `useSlot` names it, by id or by tag",
        })),
    );
  }

  #unusedLines(): Unused[] {
    const advice = "see whether a `say` or an `ask` names it, and whether a replay is needed to reach that";
    const leftOut = this.#linesThatNeedTheGame();
    return [...this.world.lines.keys()]
      .filter((name) => !leftOut.has(name))
      .map((name) => ({ path: pathTo("lines", name), what: `the line ${quote(name)}`, agents: [], advice }))
      .filter(({ path }) => !this.#ran.has(path));
  }

  /** The lines that are named only in handlers of kinds that nothing offered, or in questions when no player came. */
  #linesThatNeedTheGame(): Set<string> {
    const needsTheGame = new Map<string, boolean>();
    const visit = ({ source, logic }: Node, isOutOfReach: boolean): void => {
      const needs = isOutOfReach || (source.ask !== undefined && !this.#hadPlayer);
      for (const line of [source.say, source.ask, ...(source.lines ?? [])]) {
        if (typeof line === "string") needsTheGame.set(line, needs && needsTheGame.get(line) !== false);
      }
      for (const child of logic.children) visit(child, needs);
    };
    for (const { routines } of this.world.behaviours.values()) {
      for (const routine of routines) for (const step of routine.steps) visit(step, this.#needsTheGame(routine));
    }
    return new Set([...needsTheGame].flatMap(([line, needs]) => (needs ? line : [])));
  }

  #slotPath(id: string, slot: number): string {
    return pathTo(this.world.paths.get(id) ?? "", "slots", slot);
  }
}
