import type { Senses } from "../../schemas/agent.ts";
import type { Point } from "../../schemas/common.ts";
import type { EntityView } from "../../schemas/views.ts";

/** The blocked cells, as `GET S/map` gives them. */
export interface Floor {
  left: number;
  top: number;
  rows: string[];
}

/** An agent at one instant. */
export interface DrawnAgent {
  id: string;
  at: Point;
  facing: number;
  colour: string;
  /** The name of its action. */
  action?: string;
  badge?: "waiting" | "running" | "paused";
  /** The source of its interrupt. */
  interruptSource?: string | null;
  /** A function, so that the path is computed only for agents whose path is drawn. */
  remainingPath?: () => Point[];
}

export type DrawnEntity = Pick<EntityView, "id" | "at"> &
  Partial<Pick<EntityView, "facing" | "enabled" | "player" | "radius" | "size" | "blocks" | "marks" | "carriedBy">> & {
    seat?: unknown;
    interestSpot?: { radius?: number };
    servicePoint?: { radius?: number };
  };

/** Everything that one frame shows. */
export interface MapContents {
  agents: DrawnAgent[];
  entities: DrawnEntity[];
  selected: string | undefined;
  /** The selected agent's senses. */
  senses?: Senses;
  /** Something is moving, so another frame is needed. */
  isMoving: boolean;
}

/** An agent, an entity, or one of an entity's marks. */
export interface Hit {
  id: string;
  at: Point;
  type: "agent" | "player" | "entity" | "mark";
  mark?: number;
}

export const isBlocked = ({ left, top, rows }: Floor, x: number, y: number) =>
  (rows[Math.floor(y) - top]?.[Math.floor(x) - left] ?? "#") === "#";
