import { Hono } from "hono";
import { type Env, FARM, town } from "./town.ts";

const app = new Hono<{ Bindings: Env }>();

/** Makes a guest's account. A real game would put its own login here. */
app.post("/players", async (c) => {
  const [id, session] = [crypto.randomUUID(), crypto.randomUUID()];
  await c.env.DB.prepare("INSERT INTO players VALUES (?, ?)").bind(id, session).run();
  return c.json({ session }, 201);
});

/** Signs a player in. The farm itself is made when the token is first used. */
app.post("/sign-in", async (c) => {
  const { DB } = c.env;
  const session = c.req.header("Authorization")?.replace(/^Bearer /, "") ?? "";
  const player = await DB.prepare("SELECT id FROM players WHERE session = ?").bind(session).first<string>("id");
  if (!player) return c.json({ error: "unknown session; POST /players for one" }, 401);
  const coins = await DB.prepare("SELECT total(coins) AS coins FROM sales WHERE player = ?")
    .bind(player)
    .first("coins");
  const scene = FARM + player;
  const { token } = await town.createToken(c.env, {
    scene,
    player: "farmer",
    at: [1, 1],
    scopes: ["watch", "move", "offer"],
    kinds: ["Chat", "Sell"],
    maxInterrupts: 1,
  });
  return c.json({ scene, token, coins });
});

app.route("/", town.app);

export const { SceneObject, DirectoryObject } = town;
export default app;
