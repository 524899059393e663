import { afterAll, beforeEach, expect, test } from "vitest";
import { serveGame } from "../../examples/tavern/game-server.ts";
import { newPage, screenshot } from "./chromium.ts";
import { startServer } from "./server.ts";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const server = await startServer();
const game = await serveGame({ url: server.url, key: server.key, port: 0 });
const village = server.client.scene("village");
const monday = await village.save();

beforeEach(async () => {
  await village.loadSave(monday);
  await village.patch({ clock: { paused: false } });
});

afterAll(async () => {
  game.stop();
  await server.stop();
});

const labelOf = (page, name) => page.locator(`[data-name="${name}"]`);
const button = (page, name) => page.getByRole("button", { name });

async function enter(name, options = {}) {
  const page = await newPage(options);
  await page.goto(game.url);
  await page.getByLabel("What do they call you").fill(name);
  await page.keyboard.press("Enter");
  await page.getByText("2 coins").waitFor();
  await button(page, "Juggle").waitFor();
  // A bubble or a pose may come and go between two looks of a busy machine, so the page notes each one.
  await page.evaluate(() => {
    window.seen = new Set();
    const note = () => {
      for (const { dataset, firstChild } of document.querySelectorAll("[data-name]")) {
        window.seen.add(`${dataset.name}: ${firstChild.textContent}`).add(`${dataset.name} ${dataset.pose}`);
      }
      for (const id of ["clock", "notice"]) window.seen.add(document.getElementById(id).textContent);
    };
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  return page;
}

const sees = (pages, sight) =>
  Promise.all(pages.map((page) => page.waitForFunction((it) => window.seen.has(it), sight)));

/** Saves the walk: a page follows its player to another map, wherever that puts her. */
async function carry(page, name, map, at) {
  await village.entity(name).patch({ map: "garth_cottage", at: [2.5, 4.5] });
  await page.getByText("Garth’s cottage").waitFor();
  await village.entity(name).patch({ map, at });
  await page.getByText("Garth’s cottage").waitFor({ state: "hidden" });
}

test("a player steals in front of one villager, leaves, and on coming back is known to the guard", async () => {
  // The village waits while a page loads, so that the story is the same on any machine.
  await village.patch({ clock: { paused: true } });
  await village.advance(1);
  const ada = await enter("Ada");
  await carry(ada, "Ada", "shop", [9.5, 7.5]);
  await button(ada, "Steal honey").click();
  await ada.getByText("2 coins · honey").waitFor();
  await expect.poll(() => village.facts()).toMatchObject([{ about: "Ada", knownBy: [{ agent: "greta" }] }]);

  // A player whose page has closed leaves the scene 30 seconds later, which this does not wait for.
  await ada.close();
  await village.entity("Ada").delete();
  await village.advance(60);
  expect((await village.agent("hale").why()).facts).toMatchObject([{ kind: "theft", about: "Ada" }]);
  expect((await village.agent("hale").get()).behaviour).not.toBe("arrest");

  const back = await enter("Ada");
  await village.patch({ clock: { paused: false } });
  await back.getByText("I hear that you are a thief, Ada.").waitFor();
  await screenshot(back, "tavern-arrest");
  await button(back, "Here are two coins.").click();
  await back.getByText("0 coins").waitFor();
  await sees([back], "Hale: Let that be the end of it.");
});

test("a second page sees a player juggle, and a villager knows her across a restart of the server", async () => {
  const pages = [await enter("Cy"), await enter("Bo")];
  const [cy] = pages;
  async function greetIsla(greeting) {
    await carry(cy, "Cy", "village", [39.5, 27.5]);
    // Isla will not talk to someone she has yet to see, and she looks only every few ticks.
    const { t } = await village.get();
    await expect.poll(async () => (await village.get()).t).toBeGreaterThan(t + 0.5);
    await button(cy, "Talk to Isla").waitFor();
    await cy.keyboard.press("e");
    await cy.getByText(greeting).waitFor();
    await cy.keyboard.press("2");
    await cy.getByText(greeting).waitFor({ state: "hidden" });
  }
  await village.patch({ clock: { day: 2, time: "09:00" }, shared: { weather: "sun" } });
  await greetIsla("A new face! I am Isla. Well met, Cy.");
  await server.restart(() => sees(pages, "Reconnecting…"));
  for (const page of pages) await page.getByText("Wed").waitFor();
  await greetIsla("Cy, back again!");

  await cy.keyboard.press("Space");
  await sees(pages, "Cy juggle");
  await sees(pages, "Isla clap");
});

test("on a phone, a player walks in at the tavern's door, is served, and talks to Marta", async () => {
  const page = await enter("Di", PHONE);
  async function tapAbove(tiles) {
    const { x, y, width, height } = await labelOf(page, "Di").boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height + 32 * (1.2 - tiles));
  }
  await carry(page, "Di", "village", [25.5, 12.7]);
  await tapAbove(2);
  await page.getByText("Tavern", { exact: true }).waitFor();

  await carry(page, "Di", "tavern", [3.5, 7.5]);
  await tapAbove(4);
  await sees([page], "Marta: One ale. The first is on the house!");
  await sees([page], "Di drink");
  expect((await village.entity("Di").get()).at[1]).toBeGreaterThan(5);
  await expect.poll(() => labelOf(page, "Marta").getAttribute("data-at")).toBe("3.50,3.50");
  await button(page, "Talk to Marta").tap();
  await page.getByText("Di, back again!").waitFor();
  await screenshot(page, "tavern-phone");
  for (const each of await page.getByRole("button").all()) {
    const { x, width, height } = await each.boundingBox();
    expect([x >= 0, x + width <= 390, height >= 44]).toEqual([true, true, true]);
  }
});

test("a shut door says so, and a failure is told in the game's words", async () => {
  const page = await enter("Eve");
  await page.route("**/juggle?*", (route) => route.abort());
  await village.patch({ clock: { day: 1, time: "03:00" } });
  await carry(page, "Eve", "village", [25.5, 12.7]);
  await page.keyboard.down("w");
  await sees([page], "The Crooked Kettle is shut until noon.");
  await page.keyboard.up("w");

  await page.keyboard.press("Space");
  await sees([page], "That did not work. Try again in a moment.");
});

test("names are taken as people write them, and a second page with one name takes over", async () => {
  const first = await enter("o'Brien");
  await labelOf(first, "O’Brien").waitFor();
  const second = await enter("O’Brien");
  await first.getByText("O’Brien is now playing on another page.").waitFor();

  await second.goto(`${game.url}/?name=Ada_1`);
  await labelOf(second, "Ada_1").waitFor();
  await second.goto(`${game.url}/?name=..`);
  await second.getByText("A name starts with a letter").waitFor();
});

test("the page is never sent the key, and can neither do a game master's work nor steal from afar", async () => {
  for (const file of ["", "game.js"])
    expect(await (await fetch(`${game.url}/${file}`)).text()).not.toContain(server.key);
  const post = (action, name) => fetch(`${game.url}/${action}?name=${name}`, { method: "POST" });
  expect((await post("token", "marta")).status).toBe(422);
  await village.entity("Flo").put({ player: true, at: [25, 22] });
  expect((await post("steal", "Flo")).status).toBe(409);

  const headers = { Authorization: `Bearer ${await (await post("token", "Flo")).text()}` };
  const odo = `${server.url}/v1/scenes/village/agents/odo`;
  expect((await (await fetch(odo, { headers })).json()).blackboard).not.toHaveProperty("likes");
  expect((await fetch(odo, { method: "DELETE", headers })).status).toBe(403);
});
