import type { Json, Place } from "../../schemas/common.ts";
import { distance, tidy } from "../core/geometry.ts";
import { asPlace, asText } from "../expression/convert.ts";
import type { AgentHandle, AgentReader } from "../model/extensions.ts";
import type { Turn } from "../model/turn.ts";
import { send } from "./nodes/messages.ts";
import { asJson, copy } from "./user-code.ts";

/** An agent as users' TypeScript reads it. Everything goes through the turn, so it sleeps as a tree would. */
export class Reader implements AgentReader {
  constructor(protected readonly turn: Turn) {}

  get id(): string {
    return this.turn.state.id;
  }

  get time(): number {
    this.turn.wakeIn(1);
    return this.turn.stage.t;
  }

  get position(): [number, number] {
    return [...this.turn.here];
  }

  get<T extends Json = Json>(expression: string): T {
    return copy(this.turn.stage.world.late.expression(expression).evaluate(this.turn)) as T;
  }

  distanceTo(place: Place): number {
    return tidy(distance(this.turn.here, this.turn.pointOf(asPlace(place))));
  }
}

export class Handle extends Reader implements AgentHandle {
  set(key: string, value: Json): void {
    this.turn.stage.world.late.assignable(key).write(this.turn, asJson(value));
  }

  emit(name: string, data: Json = {}): void {
    this.turn.emit({ type: "emitted", name: asText(name), data: asJson(data) });
  }

  signal(name: string, data: Json = {}, to = this.id): void {
    send(this.turn, to, asText(name), asJson(data));
  }

  elect(): void {
    this.turn.state.electionCalled = true;
  }

  random(): number {
    return this.turn.draw();
  }
}
