import type { DeclineReason } from "../../schemas/interrupts.ts";
import type { HistoryEntry } from "../../schemas/views.ts";
import { pathOf } from "../text/data.ts";

/** What became of an offer, and where in the world its fix is made. The server's `message` says what the fix is. */
export interface Fate {
  word: string;
  tone: "good" | "warn" | "bad" | "";
  place?: string;
}

type Place = "kind" | "archetype" | "interrupts" | "reactions" | "jobs" | "entities";

const FIXED_IN: Record<DeclineReason, Place | undefined> = {
  Disabled: "interrupts",
  NotReceiver: "archetype",
  Paused: undefined,
  AlreadyInterrupted: undefined,
  OnCooldown: "kind",
  OnSourceCooldown: "kind",
  NoHandlerForKind: "reactions",
  HostUnavailable: "jobs",
  AbandonRefused: "kind",
  GlobalCapReached: "interrupts",
  NoFreeMark: "entities",
};

export function fateOf({ kind, reason, started, outcome }: HistoryEntry, archetype: string | undefined): Fate {
  const ofKind = pathOf(["interrupts", "kinds", kind]);
  if (reason) {
    const place = FIXED_IN[reason];
    const ofArchetype = archetype && pathOf(["archetypes", archetype]);
    return {
      word: reason,
      tone: "bad",
      place: place === "kind" ? ofKind : place === "archetype" ? ofArchetype : place,
    };
  }
  if (started === undefined) return { word: outcome ? "never won" : "waiting", tone: "warn", place: ofKind };
  if (!outcome) return { word: "running", tone: "good" };
  return { word: outcome, tone: outcome === "success" ? "" : "warn" };
}
