import type { Json } from "../../schemas/common.ts";
import type { DeclineReason } from "../../schemas/interrupts.ts";
import type { HistoryEntry } from "../../schemas/views.ts";
import { entityKeys } from "../editor/map-edits.ts";
import { type Keys, pathOf, valueAt } from "../text/data.ts";

/** What became of an offer. `place` is the path in the world at which to fix it; the server's `message` says how. */
export interface OfferStatus {
  word: string;
  tone: "good" | "warn" | "bad" | "";
  place?: string;
}

type Place = "kind" | "archetype" | "job" | "source" | "interrupts" | "reactions";

const FIXED_IN: Record<DeclineReason, Place | undefined> = {
  Disabled: "interrupts",
  NotReceiver: "archetype",
  Paused: undefined,
  AlreadyInterrupted: undefined,
  OnCooldown: "kind",
  OnSourceCooldown: "kind",
  NoHandlerForKind: "reactions",
  HostUnavailable: "job",
  HandlerDeclined: undefined,
  AbandonRefused: "kind",
  GlobalCapReached: "interrupts",
  NoFreeMark: "source",
};

export function statusOf(entry: HistoryEntry, archetype: string | undefined, world: Json): OfferStatus {
  const { kind, source, reason, started, outcome } = entry;
  const job = valueAt(world, ["archetypes", archetype ?? "", "job"]);
  const places: Record<Place, () => Keys> = {
    kind: () => ["interrupts", "kinds", kind],
    archetype: () => (archetype === undefined ? ["archetypes"] : ["archetypes", archetype]),
    job: () => (typeof job === "string" ? ["jobs", job] : ["jobs"]),
    source: () => entityKeys(world, source ?? "") ?? ["entities"],
    interrupts: () => ["interrupts"],
    reactions: () => ["reactions"],
  };
  const pathTo = (place: Place | undefined) => place && pathOf(places[place]());

  if (reason) return { word: reason, tone: "bad", place: pathTo(FIXED_IN[reason]) };
  if (started === undefined) {
    if (outcome && outcome !== "expired") return { word: `${outcome} before it ran`, tone: "" };
    return { word: outcome ? "never won" : "waiting", tone: "warn", place: pathTo("kind") };
  }
  if (!outcome) return { word: "running", tone: "good" };
  return { word: outcome, tone: outcome === "success" ? "" : "warn" };
}

export interface OfferRow extends HistoryEntry {
  /** The same for as long as the offer is in the history. */
  key: string;
  times: number;
}

/** Newest first. A service point asks again every second, so a refusal that repeats is listed once, with a count. */
export function withoutRepeats(history: HistoryEntry[]): OfferRow[] {
  const rows = new Map<string, OfferRow>();
  for (const entry of history) {
    const { agent, kind, source, reason, t } = entry;
    let key = JSON.stringify([agent, kind, source, reason ?? t]);
    // A paused scene can accept the same offer twice in one instant.
    while (!reason && rows.has(key)) key += "+";
    const times = (rows.get(key)?.times ?? 0) + (entry.count ?? 1);
    rows.delete(key);
    rows.set(key, { ...entry, t: entry.last ?? t, key, times });
  }
  return [...rows.values()].reverse().sort((a, b) => b.t - a.t);
}
