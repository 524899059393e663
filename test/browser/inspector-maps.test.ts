import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { applyDraft, eventually, shows, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

// Both maps have the size that `pixelOf` expects.
const VILLAGE = `clock: { mode: manual }
maps:
  town:
    rows: [",,,,,,~~,,,####,", ",,%%,,~~,,,####,", ",,%%,,~~,,,,.,,,", "......==........", ",,,,,,~~,,,,,,,,", ",,,,,,~~,,,,,,,,"]
    terrain: { ",": { cost: 3 }, "~": { blocks: walking }, "=": { blocks: none }, "%": { blocks: sight } }
  store:
    rows: ["################", "#..............#", "#..............#", "#..............#", "#..............#", "################"]
jobs:
  shop: { duties: [{ steps: [{ goTo: till, play: pay, for: 99 }] }] }
archetypes:
  shopper: { job: shop, radius: 0.3 }
entities:
  - { id: door, at: [12.5, 2.5], portal: { to: mat } }
  - { id: mat, map: store, at: [2.5, 4.5] }
  - { id: till, map: store, at: [12.5, 1.5] }
agents:
  - { id: ada, archetype: shopper, at: [1.5, 3.5] }
`;

const shownMap = (page) => eventually(() => page.getByLabel("Map shown").inputValue());

test("the past is shown on the map that the agent was on then", async () => {
  const { scene, page, press } = await open(VILLAGE, "select=ada");
  await scene.advance(60);
  await shownMap(page).toBe("store");
  await page.getByLabel("Moment").fill("1");
  await shownMap(page).toBe("town");
  await page.getByLabel("Playback rate").selectOption("4");
  await press("Play from here");
  await shownMap(page).toBe("store");
});

test("the view shows terrain, follows an agent through a door, and switches maps", async () => {
  const { scene, page, press, pixelOf } = await open(VILLAGE, "select=ada");
  await shows(page.getByRole("list", { name: "Legend" }), /, costs 3\s+~ blocks walking/);
  await screenshot(page, "inspector-terrain");
  await press("Step 10 s");
  await shownMap(page).toBe("store");
  await shows(page.getByRole("complementary"), /passed door/);
  await screenshot(page, "inspector-interior");

  await press("Add a player");
  await page.mouse.click(...(await pixelOf(3, 4)));
  await eventually(async () => (await scene.entities()).at(-1)).toMatchObject({ id: "player", map: "store" });
  await press("Pass the portal");
  await shownMap(page).toBe("town");

  await page.getByLabel("Map shown").selectOption("store");
  await page.mouse.click(...(await pixelOf(12.5, 1.5)));
  await shows(page.getByRole("complementary"), /till[\s\S]*On\s+store/);
});

test("the editor joins two maps with a portal, and builds a wall on the one that it shows", async () => {
  const tab = await open(VILLAGE, "edit=");
  const { scene, page, press, pixelOf } = tab;
  await press("Place a portal");
  await page.mouse.click(...(await pixelOf(14.5, 2.5)));
  await page.getByLabel("Map shown").selectOption("store");
  await page.mouse.click(...(await pixelOf(8.5, 4.5)));
  await shownMap(page).toBe("town");
  await screenshot(page, "inspector-portal");
  await page.getByLabel("Map shown").selectOption("store");
  await press("Build or knock down a wall");
  await page.mouse.click(...(await pixelOf(5.5, 2.5)));
  await applyDraft(tab);
  const { entities, maps } = await scene.world();
  expect(entities.slice(3)).toEqual([
    { id: "door2", at: [14.5, 2.5], portal: { to: "door2Exit" } },
    { id: "door2Exit", map: "store", at: [8.5, 4.5] },
  ]);
  expect(maps.store.rows[2]).toBe("#....#.........#");
});
