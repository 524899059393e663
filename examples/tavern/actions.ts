// What a page may ask of the game's server. These need the key, so the server checks each one.
import type { EntityView, TownsfolkClient } from "../../src/client/index.ts";
import { ARMS_LENGTH, CannotDo, SCENE } from "./game/rules.ts";

const POCKET_MONEY = 2;
const JUGGLING_SECONDS = 8;
const SECONDS_IN_AN_HOUR = 30;

/** Each takes the player's name, and may give the page an answer. */
export function actionsOn(townsfolk: TownsfolkClient): Record<string, (player: string) => Promise<unknown>> {
  const village = townsfolk.scene(SCENE);

  return {
    async token(player) {
      const { token } = await townsfolk.createToken({
        scene: SCENE,
        player,
        tags: ["player"],
        at: [25.2 + 1.6 * Math.random(), 22 + Math.random()],
        scopes: ["watch", "move", "offer", "talk"],
        kinds: ["Talk"],
        reach: 2 * ARMS_LENGTH,
        maxInterrupts: 10,
      });
      return token;
    },

    async enter(player) {
      const enteredAt = Date.now();
      const { blackboard } = await village.entity(player).get();
      await village.entity(player).patch({ blackboard: { enteredAt, coins: blackboard.coins ?? POCKET_MONEY } });
      return enteredAt;
    },

    /** Every page draws a player's `pastime`. Each villager decides whether to come and watch. */
    async juggle(player) {
      const { t } = await village.get();
      await village.entity(player).patch({ blackboard: { pastime: "juggle", until: t + JUGGLING_SECONDS } });
      await village.offer({ kind: "Watch", source: player, near: { at: player, radius: 7 }, limit: 8 });
    },

    /** Townsfolk works out who saw it, and world/theft.yaml does the rest. */
    async steal(player) {
      const entities = await village.entities();
      const thief = entities.find(({ id }) => id === player);
      const loot = entities.find((each) => each.blackboard.loot && thief && isWithinReach(thief, each));
      if (!loot) throw new CannotDo("There is nothing here to take.");
      if (thief?.blackboard.holding) throw new CannotDo("Your hands are full.");
      await village.entity(player).patch({ blackboard: { holding: loot.blackboard.loot ?? null } });
      await village.fact({ kind: "theft", about: player, at: player });
    },

    async wait() {
      await village.advance(SECONDS_IN_AN_HOUR);
    },
  };
}

/** With a tile to spare, since the page is a little ahead of the server. */
const isWithinReach = (a: EntityView, b: EntityView) =>
  a.map === b.map && Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]) <= ARMS_LENGTH + 1;
