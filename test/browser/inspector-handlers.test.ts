import { test } from "vitest";
import { account } from "../host/support/game-worker.ts";
import { newPage, screenshot } from "./chromium.ts";
import { shows } from "./inspector-page.ts";

const farm = (key) =>
  JSON.stringify({
    clock: { mode: "manual" },
    blackboard: { [key]: 0 },
    behaviours: { chat: { priority: 1, steps: [{ order: "speak" }] } },
    archetypes: { cow: { behaviours: ["chat"] } },
    agents: [{ id: "daisy", archetype: "cow" }],
  });

const worker = (key) => `{
  templates: { "farm-*": ${farm(key)} },
  orders: { speak() { throw new Error("<b>the model</b> is down"); } },
  events: { "service.served"() {} },
}`;

test("a scene shows how its handlers have failed, and why it is not on the Worker's world", async () => {
  const deploy = account();
  const { client } = await deploy(worker("coins"));
  await client.scene("farm-ana").batch([{ type: "patchAgent", agent: "daisy", body: { blackboard: { coins: 7 } } }]);
  const { url, key } = await deploy(worker("gold"));

  const page = await newPage();
  await page.goto(`${url}/inspector#key=${key}&scene=farm-ana`);
  const handlers = page.getByRole("region", { name: "Handlers" });
  await shows(handlers, /orders.speak\s+\d failed.*<b>the model<\/b> is down\s+events.service.served\s+no failures/s);
  await page.getByText(/not on the Worker's world.*blackboard.coins/).waitFor();
  await screenshot(page, "inspector-handlers");
});
