import { expect, onTestFinished, test } from "vitest";
import { visit } from "../../examples/farm/play.ts";
import { startWorker } from "../../src/testing/index.ts";
import { until } from "./support/scenes.ts";

async function farm(vars) {
  const worker = await startWorker({ config: "examples/farm/wrangler.toml", vars });
  onTestFinished(worker.stop);
  return worker;
}

test("a player signs in, hears the model's line, and is paid once for a sale that D1 first refuses", async () => {
  const { url, env, client, settled, fetch } = await farm({});
  await env.DB.exec("CREATE TRIGGER outage BEFORE INSERT ON sales BEGIN SELECT RAISE(ABORT, 'D1 is down'); END");
  const { scene, said, sold, signIn } = await visit(url);
  await until(async () => (await client.scene(scene).get()).handlers.some(({ failed }) => failed > 0));
  await expect(settled(scene, 0)).rejects.toThrow("D1 is down");
  await env.DB.exec("DROP TRIGGER outage");
  await settled(scene, 30);
  expect([said, sold]).toEqual([{ line: "Is that 3 eggs? I'll take the lot." }, { eggs: 3, coins: 6 }]);
  expect((await signIn()).coins).toBe(6);
  expect((await fetch("/sign-in", { method: "POST" })).status).toBe(401);
});

test("Hob has a written line for when the model is down", async () => {
  const { url } = await farm({ MODEL: "down" });
  expect((await visit(url)).said).toEqual({ line: "Fine weather for hens." });
});
