import { SceneEvent } from "../../schemas/events.ts";

export const EVENT_TYPES: readonly string[] = SceneEvent.options.flatMap(({ shape }) => [...shape.type.values]);

export type EventType = SceneEvent["type"];
export type EventOf<T extends EventType, E = SceneEvent> = E extends { type: infer Types }
  ? T extends Types
    ? E
    : never
  : never;
