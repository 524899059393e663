import type { Json, Place } from "../../schemas/common.ts";
import { tidy } from "../core/geometry.ts";
import { toPoint } from "../core/position.ts";
import { asPlace, asText } from "../expression/convert.ts";
import type { AgentHandle, AgentReader } from "../model/extensions.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import { distanceBetween } from "../movement/reach.ts";
import { send } from "./nodes/messages.ts";
import { asJson, copy } from "./user-code.ts";

/**
 * An agent as users' TypeScript reads it. Reads go through the `TickContext`, so the agent sleeps as it would under a
 * tree.
 */
export class Reader implements AgentReader {
  constructor(protected readonly ctx: TickContext) {
    // A reader is made for each call to a task or a behaviour.
    ctx.stage.work.userCalls++;
  }

  get id(): string {
    return this.ctx.state.id;
  }

  get time(): number {
    this.ctx.wakeIn(1);
    return this.ctx.stage.t;
  }

  get position(): [number, number] {
    return [...toPoint(this.ctx.here)];
  }

  get<T extends Json = Json>(expression: string): T {
    return copy(this.ctx.world.compiler.expression(expression).evaluate(this.ctx)) as T;
  }

  distanceTo(place: Place): number {
    return tidy(distanceBetween(this.ctx, this.ctx.here, this.ctx.pointOf(asPlace(place))));
  }
}

export class Handle extends Reader implements AgentHandle {
  set(key: string, value: Json): void {
    this.ctx.world.compiler.assignable(key).write(this.ctx, asJson(value));
  }

  emit(name: string, data: Json = {}): void {
    this.ctx.emit({ type: "emitted", name: asText(name), data: asJson(data) });
  }

  signal(name: string, data: Json = {}, to = this.id): void {
    send(this.ctx, to, asText(name), asJson(data));
  }

  elect(): void {
    setElectionCalled(this.ctx.state, true);
  }

  random(): number {
    return this.ctx.draw();
  }
}
