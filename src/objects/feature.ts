import { NONE } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { type CarrierState, Carrying, type ItemState } from "./carry.ts";
import { ITEM_NODES } from "./items.ts";
import { join } from "./join.ts";
import { Seats } from "./seats.ts";
import { sit } from "./sit.ts";
import { useSlot } from "./use-slot.ts";
/** Smart objects: seats, slots, gatherings, and items that can be carried. */
export const OBJECTS = {
  agent: {
    blank: { carrying: NONE },
    create: null,
    checkpoint: null,
    // Each item names its carrier.
    save: {
      write() {},
      read(state, _, { carrying }) {
        state.carrying = carrying;
      },
    },
    migrate: ({ carrying }) => ({ carrying }),
    travel: null,
    frozen: null,
    view(view, { state }) {
      view.carrying = [...state.carrying];
    },
  },
  scene: null,
  entity: {
    create: () => ({ carriedBy: null }),
    save: {
      write(saved, { carriedBy }) {
        if (carriedBy !== null) saved.carriedBy = carriedBy;
      },
      read(state, { carriedBy = null }) {
        state.carriedBy = carriedBy;
      },
    },
    migrate: ({ carriedBy }) => ({ carriedBy }),
  },
  systems: [Carrying, Seats],
  nodes: { ...ITEM_NODES, sit, join, useSlot },
} satisfies Feature<CarrierState, never, ItemState>;
