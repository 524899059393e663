import type { Json } from "../../../schemas/common.ts";
import type { Node as NodeSource } from "../../../schemas/node.ts";
import type { Frame } from "../../model/frame.ts";
import type { Logic, Status } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { forgetChoices } from "../choices.ts";
import { buildNode } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { subtree } from "../compile/subtrees.ts";
import { canStart, tick } from "../interpreter.ts";
import { stateless } from "./instant.ts";

/** Each iteration of a loop chooses its places afresh. */
function nextIteration(ctx: TickContext, frame: Frame): void {
  frame.chosen = null;
  forgetChoices(ctx);
}

const forever: NodeKind = {
  build(source, site) {
    const child = buildNode(source.forever as NodeSource, site.at("forever"));
    return {
      children: [child],
      lasts: true,
      start: stateless,
      run(ctx, frame) {
        for (let runs = 0; runs < 2; runs++) {
          if (tick(ctx, frame, child, 0) === "running") return "running";
          nextIteration(ctx, frame);
        }
        ctx.wakeIn(1);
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
      start: (ctx) => ctx.evaluate(count) ?? null,
      run(ctx, frame) {
        while (frame.state >= 1) {
          const status = tick(ctx, frame, child, 0);
          if (status !== again) return status;
          if (--frame.state >= 1) nextIteration(ctx, frame);
        }
        return again;
      },
    };
  },
});

const mappingResult = (key: "invert" | "succeed", results: Record<Status, Status>): NodeKind => ({
  build(source, site) {
    const child = buildNode(source[key] as NodeSource, site.at(key));
    return { children: [child], start: stateless, run: (ctx, frame) => results[tick(ctx, frame, child, 0)] };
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
      guard: (ctx) => canStart(ctx, child),
      run: (ctx, frame) => tick(ctx, frame, child, 0),
    };
  },
};

export const DECORATOR_NODES = {
  forever,
  repeat: counted("repeat", "success"),
  retry: counted("retry", "failure"),
  invert: mappingResult("invert", { success: "failure", failure: "success", running: "running" }),
  succeed: mappingResult("succeed", { success: "success", failure: "success", running: "running" }),
  use,
};
