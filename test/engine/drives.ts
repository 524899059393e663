import { act, sceneOf, withAnn } from "./scene-of.ts";

export const sates = (amount = 1) => ({ key: "needs.hunger", add: -amount });
export const gives = (key, add = 1) => ({ key, add });

/** Ann is as hungry as can be. A mapping with no `do` plays its own name for a second. */
export const hungryWorld = (mappings, world = {}) =>
  withAnn({
    needs: { hunger: { plans: true, level: 1 } },
    mappings: Object.fromEntries(
      Object.entries(mappings).map(([name, mapping]) => [name, { do: act(name), ...mapping }]),
    ),
    ...world,
    blackboard: { food: 0, coins: 0, ...world.blackboard },
  });

export const hungry = (mappings, world = {}, extensions = {}) => sceneOf(hungryWorld(mappings, world), extensions);

export const eat = { requires: ["food >= 1"], changes: [gives("food", -1), sates()] };

export const firstPlan = (play, agent = "ann") => play.events("plan.started", agent)[0];
export const planEndings = (play) => play.events("plan.ended", "ann").map(({ status, t }) => `${status} ${t}`);
