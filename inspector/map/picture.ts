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
export interface Figure {
  id: string;
  at: Point;
  facing: number;
  colour: string;
  /** The name of its action. */
  doing?: string;
  badge?: "waiting" | "running" | "paused";
  /** The source of its interrupt. */
  drawnBy?: string | null;
  /** The rest of its walk. Asked for only of those whose path is drawn. */
  ahead?: () => Point[];
}

export type Thing = Pick<EntityView, "id" | "at"> &
  Partial<Pick<EntityView, "facing" | "enabled" | "player" | "radius" | "size" | "blocks" | "marks" | "carriedBy">> & {
    seat?: unknown;
    interestSpot?: { radius?: number };
    servicePoint?: { radius?: number };
  };

/** Everything that one frame shows. */
export interface Picture {
  figures: Figure[];
  things: Thing[];
  selected: string | undefined;
  /** Those of the selected agent. */
  senses?: Senses;
  /** Asks for the next frame too. */
  isMoving: boolean;
}

/** An agent, an entity, or one of an entity's marks. */
export interface Hit {
  id: string;
  at: Point;
  is: "agent" | "player" | "entity" | "mark";
  mark?: number;
}

export const isBlocked = ({ left, top, rows }: Floor, x: number, y: number) =>
  (rows[Math.floor(y) - top]?.[Math.floor(x) - left] ?? "#") === "#";
