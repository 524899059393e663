import type { Frame } from "../../model/frame.ts";
import type { Logic, Node, Status } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { recordAbort, setResumePoint, takeResumePoint } from "../choices.ts";
import { stop, tick } from "../interpreter.ts";
import {
  type Abort,
  abortsLower,
  abortsSelf,
  firstChange,
  type Results,
  record,
  type Watch,
  watchesOf,
} from "./aborts.ts";

interface Progress {
  at: number;
  results: Results | null;
}

export interface Ordered extends Logic {
  readonly watches: readonly Watch[];
}

/** The common case, with nothing to watch or resume. Its state is the index of the present child. */
const plain = (children: Node[], goesOn: Status): Logic<number> => ({
  children,
  start: () => 0,
  run(ctx, frame) {
    for (; frame.state < children.length; frame.state++) {
      const status = tick(ctx, frame, children[frame.state] as Node, frame.state);
      if (status !== goesOn) return status;
    }
    return goesOn;
  },
});

/**
 * A sequence goes on while its children succeed and a fallback while they fail; any other result is its own. Before
 * the running child runs, a watched check that has changed sends it back to that check's child.
 */
export function inOrder(
  kind: "sequence" | "fallback",
  children: Node[],
  abort: Abort = "none",
  resume = false,
): Ordered {
  const goesOn = kind === "sequence" ? "success" : "failure";
  const watches = watchesOf(children, abort);
  if (watches.length === 0 && !resume) return { ...plain(children, goesOn), watches };

  /** False while a hold delays an abort. */
  function abortIfChanged(ctx: TickContext, frame: Frame<Progress>, results: Results): boolean {
    const progress = frame.state;
    const changed = firstChange(ctx, watches, results, abortsSelf(abort), kind === "fallback");
    if (!changed) return true;
    if (stop(ctx, frame, children[progress.at] as Node, progress.at) === "running") return false;
    recordAbort(ctx, changed.condition, "changed");
    results.fill(
      null,
      watches.findIndex(({ child }) => child === changed.child),
    );
    progress.at = changed.child;
    return true;
  }

  function end(ctx: TickContext, { at, results }: Progress, outcome: string, node: Node): void {
    if (resume && outcome === "cancelled") setResumePoint(ctx, node, at);
    if (abortsLower(abort)) ctx.setMemo(node, results);
  }

  return {
    children,
    watches,
    start(ctx, node) {
      const at = resume ? takeResumePoint(ctx, node) : 0;
      return { at, results: watches.length > 0 ? watches.map(() => null) : null };
    },
    run(ctx, frame: Frame<Progress>) {
      const progress = frame.state;
      const { results } = progress;
      if (results && !abortIfChanged(ctx, frame, results)) return "running";
      for (; progress.at < children.length; progress.at++) {
        const child = children[progress.at] as Node;
        const status = tick(ctx, frame, child, progress.at);
        if (results && status !== "running") record(ctx, watches, results, progress.at, child);
        if (status !== goesOn) return status;
      }
      return goesOn;
    },
    end: resume || abortsLower(abort) ? end : undefined,
  };
}
