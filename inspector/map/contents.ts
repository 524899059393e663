import type { Senses } from "../../schemas/agent.ts";
import type { Point } from "../../schemas/common.ts";
import type { GridView } from "../../schemas/map.ts";
import type { EntityView } from "../../schemas/views.ts";

/** A map's walls and terrain, as `GET S/map` gives them. */
export type Floor = GridView;

/** An agent at one instant. */
export interface DrawnAgent {
  id: string;
  at: Point;
  map?: string;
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
  Partial<
    Pick<EntityView, "map" | "facing" | "enabled" | "player" | "radius" | "size" | "blocks" | "marks" | "carriedBy">
  > & {
    seat?: unknown;
    portal?: { to: string; oneWay?: boolean };
    /** Where someone who goes in here comes out. */
    leadsTo?: DrawnEntity[];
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
