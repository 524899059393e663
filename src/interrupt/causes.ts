import { quote } from "../core/suggest.ts";
import type { Agent } from "../model/body.ts";
import type { Expr } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import type { Archetype, Routine, World } from "../model/world.ts";

// One reason to decline may have several causes. Each function here names the one that applies, with its fix.

export const whyNotReceiver = ({ name, definition }: Archetype): string =>
  definition.interruptible === false
    ? `the archetype ${quote(name)} has \`interruptible: false\`; remove that`
    : `\`interrupts.autoAttach\` is off; give the archetype ${quote(name)} \`interruptible: true\``;

export function whyPaused({ isFrozen, state: { pause } }: Agent): string {
  if (isFrozen) return "it is leaving for another scene; make the offer there";
  return `it is paused${pause?.by ? ` by ${quote(pause.by)}` : ""}; unpause it first`;
}

export function whyNoHandler({ routines }: World, { name, definition }: Archetype, kind: string): string {
  const others = [...routines.values()].filter(({ on }) => on.includes(kind));
  if (!definition.reactions && others.some(({ behaviour }) => behaviour.path === "reactions"))
    return `a reaction handles it, but the archetype ${quote(name)} has \`reactions: false\`; remove that, or give it a duty or method that is \`on\` it`;
  const cause = others[0]
    ? `${others[0].path} handles it, but ${quote(name)} does not have that`
    : "nothing handles it";
  return `${cause}; give ${quote(name)} a duty, method or reaction that is \`on\` it`;
}

export function whyNoHandlerPasses({ state }: Agent, handlers: readonly Routine[]): string {
  const conditions = handlers.map(({ when }) => when as Expr<boolean>);
  const broken = conditions.find(({ at }) => state.faults.includes(at));
  if (broken) return `${broken.at} has an error; see its \`error\` event`;
  const listed = conditions.slice(0, 3).map(({ text }) => quote(text));
  return `the \`when\` of each handler is false: ${listed.join(", ")}${conditions.length > 3 ? ", …" : ""}`;
}

export function whyNoMark({ entities }: Stage, id: string): string {
  const group = entities.get(id);
  if (!group?.enabled) return `${quote(id)} is disabled; enable it`;
  return `${quote(id)} has no free mark of its ${group.shape.marks?.length ?? 0}; give it more \`marks\``;
}
