import type { Logic, Node } from "../../model/node.ts";
import { recordAbort } from "../choices.ts";
import { unwrapped } from "../frames.ts";
import { canStart, stop, tick } from "../interpreter.ts";

const NONE: readonly number[] = [];

/**
 * The first branch whose guard passes runs, and takes over from any below it. A branch's success is the select's. A
 * branch that fails is skipped until its guard is seen false, and the next is tried at once. The state lists the
 * skipped branches.
 */
export function select(children: Node[]): Logic<readonly number[]> {
  const guards = children.map(
    (child) => child.when ?? unwrapped(child).when ?? { at: child.path, text: child.name ?? child.kind },
  );
  return {
    children,
    start: () => NONE,
    run(ctx, frame) {
      for (let i = 0; i < children.length; i++) {
        const child = children[i] as Node;
        const running = frame.kid?.index;
        if (i !== running) {
          const open = canStart(ctx, child);
          const isOut = frame.state.length > 0 && frame.state.includes(i);
          if (isOut && !open) frame.state = frame.state.filter((each) => each !== i);
          if (isOut || !open) continue;
        }
        if (running !== undefined && running !== i) {
          if (stop(ctx, frame, children[running] as Node, running) === "running") return "running";
          recordAbort(ctx, guards[i] as (typeof guards)[number], "took priority");
        }
        const status = tick(ctx, frame, child, i);
        if (status !== "failure") return status;
        if (canStart(ctx, child)) frame.state = [...frame.state, i];
      }
      return "failure";
    },
  };
}
