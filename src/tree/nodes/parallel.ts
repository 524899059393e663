import type { Logic, Node } from "../../model/node.ts";
import { tick } from "../interpreter.ts";

/** The result of a child that does not settle each kind, and its own result when none does. */
const RULES = {
  all: { ignores: "success", otherwise: "success" },
  any: { ignores: "failure", otherwise: "failure" },
  race: { ignores: null, otherwise: "success" },
} as const;

/** Children run side by side, left to right, until one settles it. One that has ended does not run again. */
export function parallel(kind: keyof typeof RULES, children: Node[]): Logic<number[]> {
  const { ignores, otherwise } = RULES[kind];
  return {
    children,
    start: () => children.map((_, i) => i),
    run(ctx, frame) {
      for (const i of frame.state) {
        const status = tick(ctx, frame, children[i] as Node, i);
        if (status === ignores) frame.state = frame.state.filter((each) => each !== i);
        else if (status !== "running") return status;
      }
      return frame.state.length > 0 ? "running" : otherwise;
    },
  };
}
