import type { Json, JsonObject } from "../../schemas/common.ts";
import { Node as NodeSource } from "../../schemas/node.ts";
import { Problems } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { mapValues, own } from "../core/value.ts";
import { validate } from "../document/validate.ts";
import { asNumber } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import type { BehaviourHandle, CustomBehaviour } from "../model/extensions.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { buildUnit, nodeOf } from "../tree/compile/build.ts";
import { literal } from "../tree/compile/params.ts";
import { routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { Handle, Reader } from "../tree/handle.ts";
import { runInstant } from "../tree/interpreter.ts";
import { instant } from "../tree/nodes/instant.ts";
import { socket } from "../tree/nodes/sockets.ts";
import { HIDDEN, plugIn, unplug } from "../tree/sockets.ts";
import { asJson, copy, guarded } from "../tree/user-code.ts";

/** What a registered behaviour asks for is plugged into this socket, which its one step runs. */
const ORDERS = `${HIDDEN}orders`;

class RegisteredHandle extends Handle implements BehaviourHandle {
  constructor(
    ctx: TickContext,
    private readonly path: string,
  ) {
    super(ctx);
  }

  get inControl(): boolean {
    return this.ctx.state.behaviour === this.path;
  }

  perform(source: NodeSource): void {
    if (!this.inControl)
      throw new Mistake("only the behaviour in control gives orders; call elect() and wait for activate");
    const { stage, agent } = this.ctx;
    const { compiler } = stage.world;
    try {
      const problems = new Problems();
      const node = validate(NodeSource, asJson(source));
      const params = compiler.paramsFor(node, (id) => stage.bodies.has(id));
      const plug = compiler.checker(problems).plug(node, params, "");
      problems.refuseIfAny();
      plugIn(stage, agent, ORDERS, plug);
    } catch (error) {
      throw error instanceof Refusal ? new Mistake(error.message) : error;
    }
  }

  order(name: string, args: JsonObject = {}): void {
    this.perform({ order: name, with: mapValues(args, literal) });
  }
}

/** A behaviour written in TypeScript. */
export function buildRegistered(name: string, code: CustomBehaviour, site: Site): Behaviour {
  const hook = (at: Site, call: (agent: BehaviourHandle, data: Json) => void) => {
    const run = (ctx: TickContext) =>
      guarded(`the behaviour ${name}`, () =>
        call(new RegisteredHandle(ctx, site.path), copy(ctx.scope.locals.signal ?? {})),
      );
    return nodeOf(
      "hook",
      instant((ctx) => void run(ctx)),
      at,
    );
  };
  const dropOrders = ({ stage, agent }: TickContext) => unplug(stage, agent, ORDERS);
  const priority = {
    at: site.at("priority").path,
    evaluate: (ctx: TickContext) =>
      guarded(`the behaviour ${name}`, () => asNumber(asJson(code.priority(new Reader(ctx))))),
  };
  const idle = code.idle && hook(site.at("idle"), (agent) => code.idle?.(agent));
  const leave = hook(site.at("deactivate"), (agent) => code.deactivate?.(agent));
  const handlers = Object.entries(code.on ?? {});
  const routines: Routine[] = [];

  const behaviour: Behaviour = {
    name,
    path: site.path,
    routines,
    hooks: {
      activate: hook(site.at("activate"), (agent) => code.activate?.(agent)),
      deactivate: nodeOf(
        "hook",
        instant((ctx) => {
          dropOrders(ctx);
          runInstant(ctx, leave);
        }),
        site,
      ),
      on: new Map(
        handlers.map(([signal, call]) => [
          signal,
          hook(site.at("on", signal), (agent, data) => call(agent, data as never)),
        ]),
      ),
      electWhen: null,
    },
    weight: (ctx) => ctx.evaluate(priority) ?? 0,
    next(ctx, started) {
      const routine = routines[0] as Routine;
      if (idle && !own(ctx.state.sockets, ORDERS) && !started.includes(routine) && !ctx.memo(idle)) {
        ctx.setMemo(idle, true);
        ctx.wakeIn(1);
        runInstant(ctx, idle);
      }
      return own(ctx.state.sockets, ORDERS) ? routine : null;
    },
    finished: dropOrders,
  };
  const step = buildUnit(site.path, name, site, (_, at) => nodeOf("socket", socket(ORDERS), at));
  routines.push(routineOfSteps(behaviour, site.path, [step]));
  return behaviour;
}
