import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { eventually, SHOP, shows, useInspector } from "./inspector-page.ts";

const { open, browse, server } = useInspector();

const EMPTY_SHOP = SHOP.slice(0, SHOP.indexOf("agents:"));

test("an agent of its own is listed, opened, offered an interrupt, edited and deleted", async () => {
  const { client, key } = server();
  const pip = client.agent("pip");
  await client.scene("inn").put(EMPTY_SHOP);
  await pip.put({ world: EMPTY_SHOP, agent: { archetype: "porter", at: [2, 2] }, home: "inn" });
  const page = await browse(`key=${key}`);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await shows(page.getByRole("listitem").filter({ hasText: "pip" }), /Home\s+inn/);

  await page.getByRole("link", { name: "pip" }).click();
  await shows(page.getByRole("region", { name: "Why" }), (await pip.why()).summary);
  await press("Offer Alarm");
  await shows(page.getByRole("status"), "pip accepted Alarm");
  await press("Step 10 s");
  await shows(page.getByRole("region", { name: "Offers" }), "success");
  await screenshot(page, "inspector-own");

  await page.getByRole("link", { name: "porter", exact: true }).click();
  await page.getByLabel("Speed", { exact: true }).fill("2");
  await page.keyboard.press("Control+s");
  await press("Apply");
  await eventually(async () => (await pip.scene.source()).text).toBe(EMPTY_SHOP.replace("speed: 0.5", "speed: 2"));

  await page.getByRole("link", { name: "Townsfolk" }).click();
  await press("Delete @pip");
  await press("Delete it");
  await eventually(async () => (await client.agents()).agents).toEqual([]);
});

test.each(["harbour", "@own"])("an agent is sent to %s, and followed there", async (to) => {
  await server().client.scene("harbour").put(EMPTY_SHOP);
  const { scene, page, press } = await open(SHOP, "select=ada");
  await scene.agent("ada").patch({ blackboard: { coins: 41 } });
  await press("Travel…");
  await page.getByLabel("Scene", { exact: true }).fill(to);
  await page.keyboard.press("Enter");

  const there = to.replace("own", "ada");
  await page.getByRole("link", { name: there }).click();
  await shows(page.getByRole("heading", { level: 1 }), there);
  expect(await page.getByLabel("coins").inputValue()).toBe("41");
});
