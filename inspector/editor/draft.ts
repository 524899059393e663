import { batch, computed, signal } from "@preact/signals";
import type { Json } from "../../schemas/common.ts";
import type { Problem } from "../../schemas/views.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Choose, Conflict } from "../diff/merge-data.ts";
import { mergeText } from "../diff/merge-text.ts";
import { pathOf } from "../text/data.ts";
import { editText } from "../text/edit-text.ts";
import { formatSource } from "../text/format-source.ts";
import { readText } from "../text/read-back.ts";
import { StepStack } from "./history.ts";
import type { Change } from "./row-edits.ts";

const TYPING_PAUSE_MS = 500;

export interface Source {
  text: string;
  etag: string | null;
}

/** What is kept of a draft over a reload. */
export interface SavedDraft {
  text: string;
  base: string;
  sent?: string;
}

/**
 * A world that is being edited. The outline, the forms and the map are all read from its text. When the scene's world
 * changes, the draft's edits are rebased onto the new one, unless they conflict with it.
 */
export class Draft {
  readonly text = signal("");
  /** The path of the selected part. */
  readonly selected = signal("");
  /** The world that the scene runs, as last heard. */
  readonly remote = signal<Source | undefined>(undefined);
  /** The world that the edits were made to. It is behind `remote` while they cannot be rebased. */
  readonly base = signal("");
  /** A text that was sent to the scene, for as long as it is not known whether it arrived. */
  readonly sent = signal<string | undefined>(undefined);
  /** What keeps the edits from being rebased. */
  readonly conflicts = signal<Conflict[]>([]);
  readonly isChanged = computed(() => this.text.value !== this.base.value);
  readonly isBehind = computed(() => this.base.value !== (this.remote.value?.text ?? this.base.value));

  readonly undoSteps = new StepStack();
  readonly redoSteps = new StepStack();

  /** The text before the present burst of typing. A large world is too slow to parse at each keystroke. */
  readonly settled = signal("");
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  #lastReadable: Json = {};

  /** The settled text, parsed. While that text is unreadable, `world` is the last one that could be read. */
  readonly parsed = computed((): { world: Json; unreadable?: Problem } => {
    try {
      this.#lastReadable = readText(this.settled.value);
      return { world: this.#lastReadable };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { world: this.#lastReadable, unreadable: error.errors[0] ?? { path: "", message: error.message } };
    }
  });

  constructor(saved?: SavedDraft) {
    if (!saved) return;
    this.base.value = saved.base;
    this.sent.value = saved.sent;
    this.#write(saved.text);
  }

  get world(): Json {
    return this.parsed.value.world;
  }

  get runningWorld(): Json {
    return readText(this.remote.value?.text ?? this.base.value);
  }

  /** Learns which world the scene runs. Returns whether that is someone else's change to a world being edited here. */
  receive({ text, etag }: Source): boolean {
    const remote = { text: formatSource(text), etag };
    const isOwn = this.sent.value !== undefined && formatSource(this.sent.value) === remote.text;
    const isNews = remote.text !== (this.remote.value?.text ?? this.base.value);
    const wasChanged = this.isChanged.value;
    batch(() => {
      this.remote.value = remote;
      if (isOwn) [this.base.value, this.sent.value] = [this.sent.value as string, undefined];
      // A rebase in the middle of typing would work on half a word.
      if (this.#typingTimer === undefined) this.#rebase();
    });
    return isNews && wasChanged && !isOwn;
  }

  /** Rebases the edits, settling each conflict as `choose` says. Undo brings back the draft's own values. */
  resolve(choose: Choose): void {
    const theirs = this.remote.value?.text ?? this.base.value;
    const merged = (chooser?: Choose) => mergeText(this.base.value, this.text.value, theirs, chooser).text;
    const [mine, chosen] = [merged(), merged(choose)];
    batch(() => {
      this.base.value = theirs;
      this.#write(mine);
      this.replace(chosen);
    });
  }

  /** Goes back to the world that the scene runs. Undo brings back the edits. */
  discard(): void {
    this.resolve(() => "mine");
    this.replace(this.base.value);
  }

  /** A burst of typing ends with a pause, and is undone as one. */
  type(text: string): void {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.settle(), TYPING_PAUSE_MS);
    this.text.value = text;
  }

  /** Ends the burst of typing. */
  settle(): void {
    if (this.#typingTimer === undefined) return;
    clearTimeout(this.#typingTimer);
    this.#typingTimer = undefined;
    this.#commit(this.text.value);
  }

  /** Throws a `Refusal`, and changes nothing, while the text is unreadable. */
  change({ edits, select }: Change): void {
    batch(() => {
      this.settle();
      this.#commit(editText(this.text.value, ...edits));
      if (select) this.selected.value = pathOf(select);
    });
  }

  replace(text: string): void {
    this.settle();
    this.#commit(text);
  }

  /** Returns the values that were left as they are, because someone else has changed them since. */
  undo(): Conflict[] {
    return this.#revert(this.undoSteps, this.redoSteps);
  }

  redo(): Conflict[] {
    return this.#revert(this.redoSteps, this.undoSteps);
  }

  #commit(text: string): void {
    batch(() => {
      if (text !== this.settled.value) {
        this.undoSteps.push({ before: this.settled.value, after: text, selected: this.selected.value });
        this.redoSteps.clear();
      }
      this.#write(text);
      this.#rebase();
    });
  }

  /** Takes back only the step's own change, and keeps what has been merged in since. */
  #revert(from: StepStack, to: StepStack): Conflict[] {
    this.settle();
    const step = from.top;
    if (!step) return [];
    const { text, conflicts } = mergeText(step.after, step.before, this.text.value, () => "theirs");
    batch(() => {
      from.pop();
      to.push({ before: this.text.value, after: text, selected: this.selected.value });
      this.#write(text);
      this.selected.value = step.selected;
      this.#rebase();
    });
    return conflicts;
  }

  #rebase(): void {
    const theirs = this.remote.value?.text ?? this.base.value;
    this.conflicts.value = [];
    if (this.isChanged.value && this.parsed.value.unreadable) return;
    const { text, conflicts } = mergeText(this.base.value, this.text.value, theirs);
    this.conflicts.value = conflicts;
    if (conflicts.length > 0) return;
    this.base.value = theirs;
    this.#write(text);
  }

  #write(text: string): void {
    this.text.value = this.settled.value = text;
  }
}
