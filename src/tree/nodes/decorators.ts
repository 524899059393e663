import type { Json } from "../../../schemas/common.ts";
import type { Node as NodeSource } from "../../../schemas/node.ts";
import type { Logic, Status } from "../../model/node.ts";
import type { Frame } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import { forgetChoices } from "../choices.ts";
import { buildNode } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { subtree } from "../compile/subtrees.ts";
import { isOpen, tick } from "../interpreter.ts";
import { stateless } from "./instant.ts";

/** Each time round a loop chooses its places afresh. */
function comeRound(turn: Turn, frame: Frame): void {
  frame.chosen = null;
  forgetChoices(turn);
}

const forever: NodeKind = {
  build(source, site) {
    const child = buildNode(source.forever as NodeSource, site.at("forever"));
    return {
      children: [child],
      lasts: true,
      start: stateless,
      run(turn, frame) {
        for (let runs = 0; runs < 2; runs++) {
          if (tick(turn, frame, child, 0) === "running") return "running";
          comeRound(turn, frame);
        }
        turn.wakeIn(1);
        return "running";
      },
    };
  },
};

/** Runs `do` again while it gives `again`, up to a count that is read as it starts. Its state is the runs left. */
const counted = (key: "repeat" | "retry", again: Status): NodeKind => ({
  build(source, site): Logic<number> {
    if (source.do === undefined) site.error(`\`${key}\` needs \`do\`: the node to run`);
    const count = site.at(key).amount(source[key] as Json);
    const child = buildNode(source.do ?? [], site.at("do"));
    return {
      children: [child],
      start: (turn) => turn.work(count) ?? null,
      run(turn, frame) {
        while (frame.state >= 1) {
          const status = tick(turn, frame, child, 0);
          if (status !== again) return status;
          if (--frame.state >= 1) comeRound(turn, frame);
        }
        return again;
      },
    };
  },
});

const recasting = (key: "invert" | "succeed", results: Record<Status, Status>): NodeKind => ({
  build(source, site) {
    const child = buildNode(source[key] as NodeSource, site.at(key));
    return { children: [child], start: stateless, run: (turn, frame) => results[tick(turn, frame, child, 0)] };
  },
});

/** Carries the modifiers that were written beside a `use`. */
const use: NodeKind = {
  build(source, outer) {
    const { root, site } = subtree(source, outer);
    const child = buildNode(root, site);
    return {
      children: [child],
      transparent: true,
      start: stateless,
      guard: (turn) => isOpen(turn, child),
      run: (turn, frame) => tick(turn, frame, child, 0),
    };
  },
};

export const DECORATOR_NODES = {
  forever,
  repeat: counted("repeat", "success"),
  retry: counted("retry", "failure"),
  invert: recasting("invert", { success: "failure", failure: "success", running: "running" }),
  succeed: recasting("succeed", { success: "success", failure: "success", running: "running" }),
  use,
};
