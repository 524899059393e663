import { computed, signal } from "@preact/signals";
import type { WorldResult } from "../../schemas/http.ts";
import type { Problem } from "../../schemas/views.ts";
import { type SceneRoutes, TownsfolkError } from "../../src/client/index.ts";
import { locator } from "../../src/document/locate.ts";
import { announce, attempt } from "../ui/notices.tsx";
import { idsIn, namesIn } from "../world-facts.ts";
import { writtenPath } from "./as-written.ts";
import type { Draft, Source } from "./draft.ts";
import { rowAround } from "./outline.ts";
import type { Change } from "./row-edits.ts";

export interface Diagnostic extends Problem {
  severity: "error" | "warning";
}

/** The server's answer to a dry run of `text` in place of the world `over`. */
export type DryRun = { text: string; over: Source } & (
  | { status: "accepted"; result: WorldResult }
  | { status: "refused"; errors: Problem[] }
);

export type AcceptedDryRun = Extract<DryRun, { status: "accepted" }>;

/** The statuses with which the server refuses a world. */
const REFUSALS = [400, 409, 413, 422];
const OUTDATED = 412;

const hasStatus = (error: unknown, ...statuses: number[]): error is TownsfolkError =>
  error instanceof TownsfolkError && statuses.includes(error.status);

/** A draft and the scene that it is for. Only the server can check a world, since only it has the game's own tasks. */
export class Editor {
  readonly lastDryRun = signal<DryRun | undefined>(undefined);
  readonly row = computed(() => rowAround(this.draft.world, this.draft.selected.value));
  /** Asks the text view to show a line. The view clears the request. */
  readonly lineToShow = signal<{ line: number; takesFocus: boolean } | undefined>(undefined);

  readonly #locator = computed(() => locator(this.draft.settled.value));

  /** An earlier text's diagnostics stay until the next dry run answers, so that they do not flicker during typing. */
  readonly diagnostics = computed((): Diagnostic[] => {
    const { world, unreadable } = this.draft.parsed.value;
    if (unreadable) return [{ ...unreadable, severity: "error" }];
    const lastDryRun = this.lastDryRun.value;
    if (!lastDryRun || this.draft.isBehind.value) return [];
    const [problems, severity] =
      lastDryRun.status === "refused"
        ? [lastDryRun.errors, "error" as const]
        : [lastDryRun.result.warnings, "warning" as const];
    return problems.map(({ path, message }) => ({
      path: writtenPath(world, path),
      message,
      severity,
      line: this.#locator.value(path)?.line,
    }));
  });

  /** `sceneIds` gives the ids that the scene has and its document does not list, such as those of a map's objects. */
  constructor(
    private readonly scene: Pick<SceneRoutes, "put" | "source">,
    readonly draft: Draft,
    readonly sceneIds: () => string[],
  ) {}

  /** What a new entity or agent may not be called. */
  get takenIds(): Set<string> {
    const { world } = this.draft;
    return new Set([...idsIn(world, true), ...this.sceneIds(), ...namesIn(world, "blackboard")]);
  }

  /** Changes the draft, and shows any error to the user. */
  readonly edit = (change: Change | undefined) => change && attempt(() => this.draft.change(change));

  /** Tells the user of any value that someone else's later change kept from going back. */
  revert(direction: "undo" | "redo"): void {
    attempt(() => {
      const kept = this.draft[direction]().map(({ path }) => `\`${path}\``);
      if (kept.length > 0) announce("warn", `Someone else has since changed ${kept.join(", ")}, so their value stays.`);
    });
  }

  receive(source: Source): void {
    if (this.draft.receive(source) && !this.draft.isBehind.value) {
      announce("good", "Someone else has changed this scene's world. Their changes are merged with your edits.");
    }
  }

  /** Undefined while conflicts with the scene's world are unsettled. */
  async dryRun(): Promise<DryRun | undefined> {
    const { draft } = this;
    draft.settle();
    const [text, over] = [draft.text.value, draft.remote.value as Source];
    if (draft.isBehind.value && !draft.parsed.value.unreadable) return undefined;
    try {
      const lastDryRun = await this.#check(text, over);
      if (text === draft.text.value) this.lastDryRun.value = lastDryRun;
      return lastDryRun;
    } catch (error) {
      if (!hasStatus(error, OUTDATED)) throw error;
      const source = await this.scene.source();
      if (source.etag === over.etag) throw error;
      this.receive(source);
      return this.dryRun();
    }
  }

  /**
   * Applies the text that was reviewed, and forces only if the review listed data that would be dropped. Returns false
   * if someone else has changed the scene's world since the review.
   */
  async apply({ text, over, result }: AcceptedDryRun): Promise<boolean> {
    const { draft } = this;
    draft.sent.value = text;
    try {
      const { etag } = await this.scene.put(text, { force: result.dropped.length > 0, ifMatch: over.etag });
      // The socket may already have told of this world, or of a later one.
      if (draft.sent.value === text) this.receive({ text, etag });
      return true;
    } catch (error) {
      // The world may have arrived though its answer was lost.
      await this.scene.source().then(
        (source) => this.receive(source),
        () => {},
      );
      if (draft.sent.value !== text) return true;
      if (hasStatus(error, OUTDATED)) return false;
      throw error;
    }
  }

  async #check(text: string, over: Source): Promise<DryRun> {
    try {
      const result = await this.scene.put(text, { dryRun: true, force: true, ifMatch: over.etag });
      return { text, over, status: "accepted", result };
    } catch (error) {
      if (!hasStatus(error, ...REFUSALS)) throw error;
      const errors = error.errors.length > 0 ? error.errors : [{ path: "", message: error.message }];
      return { text, over, status: "refused", errors };
    }
  }
}
