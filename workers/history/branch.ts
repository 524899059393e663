import type { ClockSpan, HistoryView } from "../../schemas/history.ts";
import { toMicros } from "../../src/core/clock.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Scene } from "../../src/scene/scene.ts";
import type { CommandLine, Segment } from "../storage/history-format.ts";
import type { Recorder } from "./recorder.ts";
import { bytesOf, withGrace } from "./retention.ts";

/** A segment as part of a branch, which may leave it at `until`, before its end. */
export interface Stretch extends Segment {
  until: number;
  /** For the open segment, whose commands have no record yet. */
  commands?: readonly CommandLine[];
}

const refuse = (path: string, message: string) => Refusal.invalid([{ path, message }]);

/** The segments that lead to the scene's present. A copy, which stays as it is while the scene goes on. */
export class Branch {
  /** Oldest first. */
  readonly stretches: Stretch[] = [];
  readonly from: number;
  readonly to: number;
  /** Of the last event. */
  readonly seq: number;

  /** On every branch, by id. */
  readonly #segments = new Map<number, Segment>();
  readonly #earliest: number;
  readonly #off: string | undefined;

  constructor(recorder: Recorder, { t: now, seq }: Pick<Scene, "t" | "seq">, isRunning: boolean) {
    this.seq = seq;
    const { open, store, keep } = recorder;
    const tip = open && { ...open, to: now, commands: [...recorder.commands] };
    for (const segment of tip ? [...store.segments, tip] : []) this.#segments.set(segment.id, segment);
    let until = now;
    for (let each: Segment | undefined = tip; each; each = this.#segments.get(each.parent ?? 0)) {
      // A loaded save has taken the scene back to before this segment.
      if (each.from > until) continue;
      this.stretches.push({ ...each, until: Math.min(until, each.to) });
      until = each.from;
    }
    this.stretches.reverse();
    this.to = now;
    this.from = Math.max(until, toMicros(now - keep));
    this.#earliest = isRunning ? Math.max(until, now - withGrace(keep)) : this.from;
    this.#off = tip ? undefined : (recorder.whyOff ?? "too many absent players' relations changed at once");
  }

  /** The stretch that holds the scene as it was at `t`. `path` names the parameter, for a refusal. */
  at(t: number, path: string): Stretch {
    this.check(t, path);
    const index = this.stretches.findLastIndex(({ from }) => from <= t);
    const [stretch, next] = this.stretches.slice(index) as [Stretch, Stretch?];
    if (t <= stretch.until || next?.cause !== "save") return stretch;
    throw refuse(path, `the scene was never at ${t} s: a save took it from ${stretch.until} to ${next.from} s`);
  }

  check(t: number, path: string): void {
    if (this.#off) throw refuse(path, `this scene keeps no history: ${this.#off}`);
    if (t < this.#earliest || t > this.to)
      throw refuse(path, `${t} s is not kept; the history runs from ${this.from} to ${this.to} s`);
  }

  /** The stretches that a span of time touches, each cut off at the span's end. */
  between(from: number, to: number): Stretch[] {
    this.check(from, "from");
    if (to < from) throw refuse("to", `${to} is before \`from\`, which is ${from}`);
    return this.stretches
      .filter((stretch) => stretch.until >= from && stretch.from <= to)
      .map((stretch) => ({ ...stretch, until: Math.min(stretch.until, to) }));
  }

  /** The moment just before a rollback or a loaded save. */
  undoing(id: string): Stretch {
    const segment = this.#jumps().some((jump) => jump.id === id) && this.#segments.get(Number(id));
    if (segment) return { ...segment, until: segment.to };
    throw refuse(
      "undo",
      `there is nothing to undo by the id ${JSON.stringify(id)}; GET the history for those that are kept`,
    );
  }

  view(): Omit<HistoryView, "hasExtensions"> {
    const kept = this.stretches.filter(({ until }) => until >= this.from);
    const worlds = kept
      .filter(({ etag }, i) => etag !== kept[i - 1]?.etag)
      .map(({ from, etag }) => ({ from: Math.max(from, this.from), etag }));
    const bytes = bytesOf([...this.#segments.values()]);
    return {
      from: this.from,
      to: this.to,
      off: this.#off,
      bytes,
      worlds,
      spans: this.#spans(kept),
      undo: this.#jumps(),
    };
  }

  #jumps(): HistoryView["undo"] {
    return [...this.#segments.values()].flatMap(({ id, cause, from }) => {
      const left = this.#segments.get(id - 1);
      return left && (cause === "rollback" || cause === "save")
        ? { id: `${left.id}`, cause, from: left.to, to: from }
        : [];
    });
  }

  #spans(stretches: Stretch[]): ClockSpan[] {
    const spans: ClockSpan[] = [];
    for (const { from: start, until: to, gameTime: atStart, rate } of stretches) {
      const from = Math.max(start, this.from);
      const gameTime = toMicros(atStart + (from - start) * rate);
      const last = spans.at(-1);
      const goesOn =
        last?.to === from && last.rate === rate && Math.abs(last.gameTime + (from - last.from) * rate - gameTime) <= 1;
      if (goesOn) last.to = to;
      else spans.push({ from, to, gameTime, rate });
    }
    return spans;
  }
}
