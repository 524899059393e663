import type { SceneEvent } from "../../schemas/events.ts";

/** Something that an agent did for a while, or with `to` equal to `from`, something that happened to it. */
export interface Episode {
  seq: number;
  from: number;
  /** Undefined while it goes on. */
  to?: number;
  text: string;
  /** Of an action: the behaviour that had control, if the events kept go back far enough to say. */
  behaviour?: string | null;
  tone?: "warn" | "bad";
  note?: string;
}

/** Tells one agent's events as episodes, oldest first. */
export function storyOf(events: SceneEvent[]): Episode[] {
  const story: Episode[] = [];
  const first = events.find(({ type }) => type.startsWith("behaviour."));
  let behaviour = first?.type === "behaviour.deactivated" ? first.behaviour : null;
  for (const event of events) {
    const { seq, t } = event;
    if (event.type === "behaviour.activated") behaviour = event.behaviour;
    else if (event.type === "action.started") story.push({ seq, from: t, text: event.name, behaviour });
    else if (event.type === "action.ended") {
      const action = story.findLast(({ to, text }) => to === undefined && text === event.name);
      if (action) Object.assign(action, { to: t }, event.outcome !== "success" && { note: event.outcome });
    } else {
      const told = tell(event);
      if (told) story.push({ seq, from: t, to: t, ...told });
    }
  }
  return story;
}

function tell(event: SceneEvent): Pick<Episode, "text" | "tone" | "note"> | undefined {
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
    case "travel.started":
      return { text: `set out for ${event.to}` };
    case "travel.refused":
      return { text: `refused by ${event.to}: ${event.message}`, tone: "bad" };
    case "order.issued":
      return { text: `ordered ${event.name}` };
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
