import { type TownsfolkEnv, townsfolk } from "../../../workers/townsfolk.ts";
import farm from "../farm.yaml";
import { writeLine } from "./model.ts";

export interface Env extends TownsfolkEnv {
  DB: D1Database;
  /** "down" makes the stand-in model fail. */
  MODEL?: string;
}

export const FARM = "farm-";

export const town = townsfolk<Env>({
  templates: { [`${FARM}*`]: farm },
  orders: {
    speak: async (order, { env, signal }) => ({
      blackboard: { line: await writeLine(env, Number(order.with.eggs), signal) },
    }),
  },
  events: {
    async emitted({ name, data }, { env, scene, id }) {
      if (name !== "sold") return;
      const { eggs, coins } = data as { eggs: number; coins: number };
      // A handler may be called twice for one event, but always with the same id.
      await env.DB.prepare("INSERT INTO sales VALUES (?, ?, ?, ?) ON CONFLICT (id) DO NOTHING")
        .bind(id, scene.id.slice(FARM.length), eggs, coins)
        .run();
    },
  },
});
