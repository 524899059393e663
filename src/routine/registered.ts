import type { Json, JsonObject } from "../../schemas/common.ts";
import { Node as NodeSource } from "../../schemas/node.ts";
import { Problems } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { mapValues, own } from "../core/value.ts";
import { validate } from "../document/validate.ts";
import { asNumber } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import type { BehaviourHandle, CustomBehaviour } from "../model/extensions.ts";
import { HIDDEN, plugIn, unplug } from "../model/sockets.ts";
import type { Turn } from "../model/turn.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { buildUnit, nodeOf } from "../tree/compile/build.ts";
import { literal } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";
import { Handle, Reader } from "../tree/handle.ts";
import { runInstant } from "../tree/interpreter.ts";
import { instant } from "../tree/nodes/instant.ts";
import { socket } from "../tree/nodes/sockets.ts";
import { asJson, copy, guarded } from "../tree/user-code.ts";
import { routineOfSteps } from "./routines.ts";

/** What a registered behaviour asks for is plugged into this socket, which its one step runs. */
const ORDERS = `${HIDDEN}orders`;

class Commander extends Handle implements BehaviourHandle {
  constructor(
    turn: Turn,
    private readonly path: string,
  ) {
    super(turn);
  }

  get inControl(): boolean {
    return this.turn.state.behaviour === this.path;
  }

  perform(source: NodeSource): void {
    if (!this.inControl)
      throw new Mistake("only the behaviour in control gives orders; call elect() and wait for activate");
    const { stage, agent } = this.turn;
    const { late } = stage.world;
    try {
      const problems = new Problems();
      const node = validate(NodeSource, asJson(source));
      const params = late.paramsFor(node, (id) => stage.bodies.has(id));
      const plug = late.checker(problems).plug(node, params, "");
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
    const run = (turn: Turn) =>
      guarded(`the behaviour ${name}`, () =>
        call(new Commander(turn, site.path), copy(turn.context.locals.signal ?? {})),
      );
    return nodeOf(
      "hook",
      instant((turn) => void run(turn)),
      at,
    );
  };
  const dropOrders = ({ stage, agent }: Turn) => unplug(stage, agent, ORDERS);
  const priority = {
    at: site.at("priority").path,
    evaluate: (turn: Turn) => guarded(`the behaviour ${name}`, () => asNumber(asJson(code.priority(new Reader(turn))))),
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
        instant((turn) => {
          dropOrders(turn);
          runInstant(turn, leave);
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
    weight: (turn) => turn.work(priority) ?? 0,
    next(turn, started) {
      const routine = routines[0] as Routine;
      if (idle && !own(turn.state.sockets, ORDERS) && !started.includes(routine) && !turn.noted(idle)) {
        turn.note(idle, true);
        turn.wakeIn(1);
        runInstant(turn, idle);
      }
      return own(turn.state.sockets, ORDERS) ? routine : null;
    },
    finished: dropOrders,
  };
  const step = buildUnit(site.path, name, site, (_, at) => nodeOf("socket", socket(ORDERS), at));
  routines.push(routineOfSteps(behaviour, site.path, [step]));
  return behaviour;
}
