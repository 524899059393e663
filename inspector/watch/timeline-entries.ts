import type { SceneEvent } from "../../schemas/events.ts";
import type { Moment } from "../../schemas/history.ts";
import { rounded } from "../ui/words.ts";

/** An action that an agent performed, or, where `to` equals `from`, an event that happened to the agent. */
export interface TimelineEntry {
  seq: number;
  from: number;
  /** Undefined while the action is running. */
  to?: number;
  text: string;
  /** Set only for an action: the behaviour that had control, or null if the events do not go back far enough to say. */
  behaviour?: string | null;
  tone?: "warn" | "bad";
  note?: string;
  /** Of the entries of one tick, only the last action has it, or else the last entry. */
  why?: string;
  /** The interrupt or the guard in `why`. An entry with another cause is no repeat. */
  cause?: string;
}

/** One entry, or several that only repeat what came shortly before. */
export type TimelineRow = TimelineEntry[];

/** Fewer repeats in a row than this are listed one by one. */
const FOLDED_FROM = 3;

export const isAction = (entry: TimelineEntry) => entry.behaviour !== undefined;

/** Turns one agent's moments into timeline entries, oldest first. */
export function timelineOf(moments: Moment[]): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const first = moments.flatMap(({ events }) => events).find(({ type }) => type.startsWith("behaviour."));
  let behaviour = first?.type === "behaviour.deactivated" ? first.behaviour : null;
  for (const moment of moments) {
    const count = entries.length;
    for (const event of moment.events) {
      const { seq, t } = event;
      if (event.type === "behaviour.activated") behaviour = event.behaviour;
      else if (event.type === "action.started") entries.push({ seq, from: t, text: event.name, behaviour });
      else if (event.type === "action.ended") {
        const action = entries.findLast(({ to, text }) => to === undefined && text === event.name);
        if (action) Object.assign(action, { to: t }, event.outcome !== "success" && { note: event.outcome });
      } else {
        const description = describe(event);
        if (description) entries.push({ seq, from: t, to: t, ...description });
      }
    }
    const added = entries.slice(count);
    const explained = added.findLast(isAction) ?? added.at(-1);
    if (explained) Object.assign(explained, reasonsOf(moment));
  }
  return entries;
}

/** What changed on this tick, or else the sentence that `why` gave then. */
function reasonsOf({ events, abort, election, summary }: Moment): Pick<TimelineEntry, "why" | "cause"> {
  const causes = events.flatMap((event) =>
    event.type === "interrupt.started" ? `Interrupted by ${offerOf(event)}.` : [],
  );
  if (abort) causes.push(`It cut the last step short: ${abort.cause}.`);
  const weights = election?.weights
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ behaviour, weight }) => `${behaviour} ${weight > 0 ? rounded(weight) : "abstains"}`);
  const reasons = weights ? [...causes, `Election: ${weights.join(", ")}.`] : causes;
  return { why: reasons.join(" ") || summary || undefined, cause: causes.join(" ") || undefined };
}

const offerOf = ({ kind, source }: { kind: string; source: string | null }) =>
  source === null ? kind : `${kind} from ${source}`;

/**
 * Folds each run of entries that have all been seen since the agent last changed its behaviour or took an interrupt.
 * The latest entry always has a row of its own.
 */
export function folded(entries: TimelineEntry[]): TimelineRow[] {
  const rows: TimelineRow[] = [];
  const seen = new Set<string>();
  let repeats: TimelineEntry[] = [];
  let last: string | null | undefined;
  for (const entry of entries) {
    const { text, behaviour = last, note, tone, cause } = entry;
    if (behaviour !== last || tone === "warn") seen.clear();
    last = behaviour;
    const key = JSON.stringify([text, note, cause]);
    if (seen.has(key) && entry !== entries.at(-1)) repeats.push(entry);
    else {
      rows.push(...(repeats.length < FOLDED_FROM ? repeats.map((each) => [each]) : [repeats]), [entry]);
      repeats = [];
      seen.add(key);
    }
  }
  return rows;
}

function describe(event: SceneEvent): Pick<TimelineEntry, "text" | "tone" | "note"> | undefined {
  switch (event.type) {
    case "interrupt.accepted":
      return { text: `accepted ${offerOf(event)}`, tone: "warn" };
    case "interrupt.declined":
      return { text: `declined ${offerOf(event)}`, tone: "bad", note: event.reason };
    case "interrupt.ended":
      return { text: `${event.kind} ended`, tone: "warn", note: event.outcome };
    case "plan.started":
      return { text: `planned ${event.steps.join(" → ")}` };
    case "plan.ended":
      return { text: `plan ${event.status}` };
    case "service.served":
      return { text: `served ${event.customer}` };
    case "portal.crossed":
      return { text: `passed ${event.portal}`, note: event.map === null ? undefined : `to ${event.map}` };
    case "travel.started":
      return { text: `set out for ${event.to}` };
    case "travel.refused":
      return { text: `refused by ${event.to}: ${event.message}`, tone: "bad" };
    case "order.issued":
      return { text: `ordered ${event.name}` };
    case "said":
    case "asked":
      return { text: `${event.type} “${event.text}”` };
    case "answered":
      return { text: `${event.to} answered ${event.choice}` };
    case "fact.learned":
      return { text: `learned of ${event.kind}`, note: event.from === null ? "first hand" : `from ${event.from}` };
    case "emitted":
      return { text: `emitted ${event.name}` };
    case "error":
      return { text: `${event.at}: ${event.message}`, tone: "bad" };
    case "shift.started":
    case "shift.ended":
      return { text: event.type.replace(".", " ") };
    case "agent.spawned":
    case "agent.paused":
    case "agent.resumed":
      return { text: event.type.replace("agent.", "") };
    default:
      return undefined;
  }
}
