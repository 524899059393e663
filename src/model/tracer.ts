import type { Outcome } from "../../schemas/common.ts";
import type { Frame } from "./frame.ts";
import type { Node } from "./node.ts";
import type { Stage } from "./stage.ts";
import type { TickContext } from "./tick-context.ts";

/** Sees what no event tells, such as an action that could not start, for `townsfolk run`. It must change nothing. */
export interface Tracer {
  /** A tick after this one that must be run even if nothing is due on it. */
  nextSample(tick: number): number;
  tickEnded(stage: Stage): void;
  /** `frame.state` is null for a node that could not start. */
  nodeEnded(ctx: TickContext, node: Node, frame: Frame, outcome: Outcome): void;
}
