import { expect, onTestFinished, test } from "vitest";
import { serveGame } from "../../examples/tavern/game-server.ts";
import { newPage, screenshot } from "./chromium.ts";
import { startServer } from "./server.ts";

async function openTavern() {
  const server = await startServer();
  onTestFinished(server.stop);
  const game = await serveGame({ url: server.url, key: server.key, port: 0 });
  onTestFinished(game.stop);

  async function enter(name) {
    const page = await newPage();
    await page.goto(game.url);
    await page.getByLabel("What do they call you").fill(name);
    await page.keyboard.press("Enter");
    await page.locator(`.traveller[data-name="${name}" i]`).waitFor();
    // A bubble or a pose may come and go between two looks of a busy machine, so the page notes each one.
    await page.evaluate(() => {
      window.seen = new Set();
      const note = () => {
        for (const { dataset, firstChild } of document.querySelectorAll("[data-name]")) {
          window.seen.add(`${dataset.name}: ${firstChild.textContent}`).add(`${dataset.name} ${dataset.pose}`);
        }
        window.seen.add(document.getElementById("clock").textContent);
      };
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    return page;
  }
  return { server, game, village: server.client.scene("tavern"), enter };
}

const sees = (pages, sight) =>
  Promise.all(pages.map((page) => page.waitForFunction((it) => window.seen.has(it), sight)));
const forget = (pages) => Promise.all(pages.map((page) => page.evaluate(() => window.seen.clear())));

const placeOf = (page, name) =>
  page
    .locator(`[data-name="${name}"]`)
    .evaluate(({ style }) => ({ x: Number.parseFloat(style.left) * 0.4, y: Number.parseFloat(style.top) * 0.25 }));

/** Taps keys until Ada is within half a tile of the goal. A busy machine may overshoot, so it steps back too. */
async function walk(page, axis, goal) {
  const [less, more] = { x: ["ArrowLeft", "ArrowRight"], y: ["w", "s"] }[axis];
  for (;;) {
    const left = goal - (await placeOf(page, "Ada"))[axis];
    if (Math.abs(left) < 0.5) return;
    await page.keyboard.press(left < 0 ? less : more, { delay: 100 * Math.abs(left) });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
}

test("two pages see the same villager react to one page's player, across a restart of the server", async () => {
  const { server, village, enter } = await openTavern();
  const pages = [await enter("Ada"), await enter("Bo")];
  const [ada] = pages;
  const odo = village.agent("odo");
  async function greetOdo() {
    await odo.patch({ at: [20.5, 19], paused: false });
    await odo.pause({ by: "Ada", ttl: 600 });
    await expect.poll(() => placeOf(ada, "Odo")).toEqual({ x: 20.5, y: 19 });
    await ada.keyboard.press("e");
  }

  await greetOdo();
  await sees(pages, "Odo: A new face! I am Odo. Well met, Ada.");

  await server.restart(() => sees(pages, "Reconnecting…"));
  for (const page of pages) await page.getByText("Day 1").waitFor();

  await greetOdo();
  await sees(pages, "Odo: Ada, back again! I never forget a face.");

  await odo.unpause();
  await forget(pages);
  await ada.keyboard.press("Space");
  await sees(pages, "Odo clap");
  await sees(pages, "Ada juggle");
  await screenshot(pages[1], "tavern-crowd");
});

test("a player walks in with the keyboard, is stopped by the walls, and is served at the bar", async () => {
  const { village, enter } = await openTavern();
  const ada = await enter("ada");
  await ada.keyboard.down("w");
  await expect.poll(async () => (await village.entity("Ada").get()).at).toEqual([20, 4.25]);
  await ada.keyboard.up("w");

  await walk(ada, "y", 6.9);
  await walk(ada, "x", 15.5);
  await sees([ada], "Marta: One ale. The first is on the house!");
  await sees([ada], "Ada drink");
});

test("the bard plays in the evening, and at night the page draws each villager in their own bed", async () => {
  const { village, enter } = await openTavern();
  const ada = await enter("Ada");
  await village.patch({ clock: { paused: true } });
  async function skipTo(hour) {
    const { t } = await village.get();
    await village.advance((hour - 15) * 30 - t);
  }

  await skipTo(20);
  await sees([ada], "Finn lute");
  await screenshot(ada, "tavern-evening");

  await skipTo(26);
  await expect.poll(() => ada.locator('[data-pose="sleep"]').count()).toBe(9);
  for (const { blackboard } of (await village.agents()).agents) {
    const [x, y] = (await village.entity(`bed${blackboard.name}`).get()).at;
    expect(await placeOf(ada, blackboard.name)).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) });
  }
  expect(await ada.locator("#labels p:not(:empty)").count()).toBe(0);
  await screenshot(ada, "tavern-night");

  await ada.keyboard.press("t");
  await sees([ada], "Day 2, 03:00");
});

test("the page is never sent the key, and its token cannot do a game master's work", async () => {
  const { server, game } = await openTavern();
  for (const file of ["", "game.js"])
    expect(await (await fetch(`${game.url}/${file}`)).text()).not.toContain(server.key);
  const tokenFor = (name) => fetch(`${game.url}/token?name=${name}`, { method: "POST" });
  expect((await tokenFor("marta")).status).toBe(422);

  const headers = { Authorization: `Bearer ${await (await tokenFor("Ada")).text()}` };
  const odo = `${server.url}/v1/scenes/tavern/agents/odo`;
  expect((await (await fetch(odo, { headers })).json()).blackboard).toEqual({ name: "Odo", bed: "bedOdo" });
  expect((await fetch(odo, { method: "DELETE", headers })).status).toBe(403);
});
