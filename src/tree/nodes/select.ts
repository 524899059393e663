import type { Logic, Node } from "../../model/node.ts";
import { noteAbort } from "../choices.ts";
import { unwrapped } from "../frames.ts";
import { isOpen, stop, tick } from "../interpreter.ts";

const NONE: readonly number[] = [];

/**
 * The first branch whose guard passes runs, and takes over from any below it. A branch's success is the select's. One
 * that fails is `out` until its guard is seen false, and the next is tried at once.
 */
export function select(children: Node[]): Logic<{ out: readonly number[] }> {
  const guards = children.map(
    (child) => child.when ?? unwrapped(child).when ?? { at: child.path, text: child.name ?? child.kind },
  );
  return {
    children,
    start: () => ({ out: NONE }),
    run(turn, frame) {
      const { state } = frame;
      for (let i = 0; i < children.length; i++) {
        const child = children[i] as Node;
        const running = frame.kids[0]?.index;
        if (i !== running) {
          const open = isOpen(turn, child);
          const isOut = state.out.includes(i);
          if (isOut && !open) state.out = state.out.filter((each) => each !== i);
          if (isOut || !open) continue;
        }
        if (running !== undefined && running !== i) {
          if (stop(turn, frame, children[running] as Node, running) === "running") return "running";
          noteAbort(turn, guards[i] as (typeof guards)[number], "took priority");
        }
        const status = tick(turn, frame, child, i);
        if (status !== "failure") return status;
        if (isOpen(turn, child)) state.out = [...state.out, i];
      }
      return "failure";
    },
  };
}
