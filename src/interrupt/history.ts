import type { InterruptOutcome } from "../../schemas/interrupts.ts";
import type { HistoryEntry, OfferResult } from "../../schemas/views.ts";
import { memoize } from "../core/memoize.ts";
import { quote } from "../core/suggest.ts";
import { grouped } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Interrupt } from "./state.ts";

/** Logs an entry as JSON, so that users' text cannot forge a line. */
function log(stage: Stage, entry: HistoryEntry): void {
  if (stage.state.settings.log) stage.log(`interrupt ${JSON.stringify(entry)}`);
}

/** A history's entries by agent, oldest first. Every offer looks for its agent's last. */
const byAgent = memoize((history: readonly HistoryEntry[]) => grouped(history.map((entry) => [entry.agent, entry])));

function append({ state: { history }, world }: Stage, entry: HistoryEntry): void {
  const index = byAgent(history);
  const own = index.get(entry.agent);
  if (own) own.push(entry);
  else index.set(entry.agent, [entry]);
  history.push(entry);
  while (history.length > world.definition.interrupts.history) {
    const { agent } = history.shift() as HistoryEntry;
    const left = index.get(agent) as HistoryEntry[];
    if (left.length > 1) left.shift();
    else index.delete(agent);
  }
}

export function recordOffer(stage: Stage, agent: string, { kind, source }: Interrupt, result: OfferResult): void {
  const entry: HistoryEntry = { t: stage.t, agent, kind, source, accepted: result.accepted };
  if (!result.accepted) {
    entry.reason = result.reason;
    entry.message = result.message;
  }
  log(stage, entry);
  const own = byAgent(stage.state.history).get(agent);
  const last = own?.findLast((each) => each.kind === kind && each.source === source);
  // A repeated refusal is folded into the first, so that it does not push everything else out.
  if (last && !entry.accepted && last.reason === entry.reason) {
    last.count = (last.count ?? 1) + 1;
    last.last = entry.t;
    last.message = entry.message;
    return;
  }
  append(stage, entry);
}

/** An agent holds one interrupt at a time, so that is the last offer that it accepted. */
const entryOf = ({ state }: Stage, { id }: Agent): HistoryEntry | undefined =>
  byAgent(state.history)
    .get(id)
    ?.findLast(({ accepted }) => accepted);

export function recordStart(stage: Stage, agent: Agent): void {
  const entry = entryOf(stage, agent);
  if (entry) entry.started = stage.t;
}

export function recordEnd(stage: Stage, agent: Agent, interrupt: Interrupt, outcome: InterruptOutcome): void {
  const { kind, source, phase } = interrupt;
  const entry = entryOf(stage, agent) ?? { t: stage.t, agent: agent.id, kind, source, accepted: true };
  entry.ended = stage.t;
  entry.outcome = outcome;
  if (outcome === "expired" && phase !== "running") entry.message = whyItNeverRan(agent, interrupt);
  log(stage, entry);
}

function whyItNeverRan({ state, archetype }: Agent, { weight, phase }: Interrupt): string {
  const rival = archetype.behaviours.findIndex(({ path }) => path === state.behaviour);
  const beaten = state.lastElection?.weights[rival];
  if (phase === "accepted" || beaten === undefined) return "its `patience` ran out before an election; give it more";
  const name = quote(archetype.behaviours[rival]?.name ?? "");
  return `at a weight of ${weight} it never beat ${name} at ${beaten}; raise its \`weight\` above that`;
}
