import type { SceneEvent } from "../../schemas/events.ts";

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
}

/** Turns one agent's events into timeline entries, oldest first. */
export function timelineOf(events: SceneEvent[]): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const first = events.find(({ type }) => type.startsWith("behaviour."));
  let behaviour = first?.type === "behaviour.deactivated" ? first.behaviour : null;
  for (const event of events) {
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
  return entries;
}

function describe(event: SceneEvent): Pick<TimelineEntry, "text" | "tone" | "note"> | undefined {
  switch (event.type) {
    case "interrupt.accepted":
      return { text: `accepted ${event.kind}`, tone: "warn" };
    case "interrupt.declined":
      return { text: `declined ${event.kind}`, tone: "bad", note: event.reason };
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
