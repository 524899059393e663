import { expect, onTestFinished, test } from "vitest";
import { serveGame } from "../../examples/inn/game-server.ts";
import { newPage, screenshot, useWebGl } from "./chromium.ts";
import { eventually } from "./inspector-page.ts";
import { startServer } from "./server.ts";

useWebGl();

async function openInn() {
  const server = await startServer();
  onTestFinished(server.stop);
  const game = await serveGame({ url: server.url, key: server.key, port: 0 });
  onTestFinished(game.stop);
  const inn = server.client.scene("inn");
  await inn.patch({ clock: { paused: true } });
  // Without a GPU each pixel is dear.
  const page = await newPage({
    viewport: { width: 960, height: 600 },
    deviceScaleFactor: process.env.SCREENSHOTS ? 1 : 0.3,
  });
  await page.goto(game.url);
  const label = (name) => page.locator(`[data-name="${name}"]`);
  return { server, inn, page, label, heightOf: async (name) => Number(await label(name).getAttribute("data-height")) };
}

test("the page follows a guest up the stairs to bed, across a restart of the server", async () => {
  const { server, inn, page, label, heightOf } = await openInn();
  await inn.agent("otto").patch({ at: [12, 10], needs: { sleep: 1 } });
  await inn.agent("otto").elect();
  const climb = async (height) => {
    while ((await inn.agent("otto").get()).at[2] < height) await inn.advance(0.5);
    const { at } = await inn.agent("otto").get();
    await eventually(() => heightOf("otto")).toBeCloseTo(at[2], 0.8);
    return at[2];
  };
  expect(await climb(1)).toBeLessThan(2);
  await server.restart(() => eventually(() => page.getByRole("status").innerText()).toBe("reconnecting…"));
  await climb(3.2);
  await inn.advance(12);
  await eventually(() => label("otto").getAttribute("data-pose")).toBe("sleep");
  expect(await heightOf("otto")).toBe(3.2);
});

test("a click walks the player to the bar, where the keeper serves and the guard hears a shout", async () => {
  const { inn, page, label } = await openInn();
  await label("traveller").waitFor();
  await inn.advance(14);
  const labelAfter = (seconds, name) => eventually(() => inn.advance(seconds).then(() => label(name).innerText()));
  // The floor in front of the bar.
  await page.mouse.click(367, 404);
  await eventually(async () => (await inn.entity("traveller").get()).at[0]).toBeLessThan(4.6);
  await labelAfter(0.5, "hilda").toMatch(/ale|stairs/);
  await page.getByRole("button", { name: "Shout" }).click();
  await labelAfter(0.2, "bram").toMatch(/noise|below/);
  await screenshot(page, "inn");
});
