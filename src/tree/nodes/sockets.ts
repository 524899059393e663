import { own } from "../../core/value.ts";
import { Mistake } from "../../expression/term.ts";
import type { Logic } from "../../model/node.ts";
import type { Plug } from "../../model/state.ts";
import { recordAbort } from "../choices.ts";
import { buildPlug } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { stop, tick } from "../interpreter.ts";
import { plugIn, socketProblem, unplug } from "../sockets.ts";
import { instant, NO_CHILDREN } from "./instant.ts";

/** Runs what is plugged in, and gives its result. Its state is the plug that is running, which a swap replaces. */
export const socket = (name: string): Logic<Plug> => ({
  children: NO_CHILDREN,
  lasts: true,
  guard: (ctx) => own(ctx.state.sockets, name) !== undefined,
  start: (ctx) => own(ctx.state.sockets, name) ?? null,
  childAt: (world, plug) => world.compiler.nodeOf(name, plug),
  run(ctx, frame, node) {
    const { compiler } = ctx.world;
    if (own(ctx.state.sockets, name)?.key !== frame.state.key) {
      if (stop(ctx, frame, compiler.nodeOf(name, frame.state), 0) === "running") return "running";
      const plug = own(ctx.state.sockets, name);
      recordAbort(ctx, { at: node.path, text: `the socket ${name}` }, plug ? "was swapped" : "was emptied");
      if (!plug) return "failure";
      frame.state = plug;
    }
    return tick(ctx, frame, compiler.nodeOf(name, frame.state), 0);
  },
});

const plug: NodeKind = {
  build(source, site) {
    const plugs = Object.entries(source.plug ?? {}).map(([name, node]) => ({
      name: site.fixedName(name),
      plug: buildPlug(node, site.at("plug", name)),
    }));
    return instant(({ stage, agent }) => {
      for (const each of plugs) {
        const problem = socketProblem(agent, each.name);
        if (problem) throw new Mistake(problem);
        plugIn(stage, agent, each.name, each.plug);
      }
    });
  },
};

export const SOCKET_NODES = {
  socket: { build: (source, site) => socket(site.fixedName(source.socket as string)) },
  plug,
  unplug: {
    build(source, site) {
      const name = site.fixedName(source.unplug as string);
      return instant(({ stage, agent }) => unplug(stage, agent, name));
    },
  },
} satisfies Record<string, NodeKind>;
