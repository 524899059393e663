// The least that a stored offer could be: Hono, one Durable Object, one row.
import { DurableObject } from "cloudflare:workers";
import { Hono } from "hono";

export class Ledger extends DurableObject {
  constructor(ctx: DurableObjectState, env: object) {
    super(ctx, env);
    ctx.storage.sql.exec("CREATE TABLE IF NOT EXISTS offers (id INTEGER PRIMARY KEY, offer TEXT)");
  }

  add(agent: string, offer: object): void {
    this.ctx.storage.sql.exec("INSERT INTO offers (offer) VALUES (?)", JSON.stringify({ agent, ...offer }));
  }

  count(): number {
    return this.ctx.storage.sql.exec<{ n: number }>("SELECT count(*) AS n FROM offers").one().n;
  }
}

export default new Hono<{ Bindings: { LEDGER: DurableObjectNamespace<Ledger> } }>()
  .post("/v1/scenes/:scene/agents/:agent/interrupts", async (c) => {
    await c.env.LEDGER.getByName(c.req.param("scene")).add(c.req.param("agent"), await c.req.json());
    return c.json({ accepted: true });
  })
  .get("/v1/scenes/:scene", async (c) => c.json(await c.env.LEDGER.getByName(c.req.param("scene")).count()));
