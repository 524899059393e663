import { expect, test } from "vitest";
import { parse } from "yaml";
import { screenshot } from "./chromium.ts";
import {
  applyDraft,
  draftText,
  enter,
  eventually,
  exampleText,
  SHOP,
  says,
  shows,
  typeText,
  useInspector,
} from "./inspector-page.ts";

const { open } = useInspector();

const MARKET = exampleText("market-street").replace("clock: { ", "clock: { mode: manual, ");
const STEPS = "jobs.porter.duties[0].steps";
const worldIn = async (page) => parse(await draftText(page));
const edit = (page, path) => page.goto(`${page.url()}&edit=${path}`);
const pick = (page, kind) =>
  page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${kind} `) })
    .click();

test("comments stay with a branch that is wrapped or duplicated, and the wrapper takes over its guard", async () => {
  const branch = "# Worn out\n      - { when: coins > 9, wait: 1 } # briefly";
  const world = `${SHOP}trees:\n  nap:\n    select:\n      ${branch}\n`;
  const { page, press } = await open(world, "edit=trees.nap.select[0]");
  await press("Duplicate");
  await says(page, `${world}      ${branch}\n`);
  await press("Wrap");
  await pick(page, "succeed");
  const wrapper =
    "      - when: coins > 9\n        succeed:\n          # Worn out\n          - { wait: 1 } # briefly\n";
  await says(page, world + wrapper);
  await press("Remove");
  await says(page, world);
});

test("the review of three edits lists those three", async () => {
  const { page, press } = await open(MARKET, "edit=entities[0]");
  await press("Remove");
  await edit(page, "entities[5]");
  await shows(page.getByRole("heading", { level: 2 }), "table2");
  await page.getByRole("application").press("Shift+ArrowRight");
  await edit(page, "agents[2]");
  await enter(page, "Count", "5");
  await press("Review and apply");
  await shows(
    page.getByRole("dialog"),
    /^3 changes\s+entities\.jars .*\s+entities\.table2\.at .*\s+agents\.commuter\.count 4 5/im,
  );
});

test("a rename changes every use, is undone as one, and agents keep what they held under the old name", async () => {
  const { page, scene, press } = await open(MARKET, "edit=needs.hunger");
  await scene.patch({ clock: { paused: true } });
  await scene.agent("mara").patch({ needs: { hunger: 0.77 } });
  await enter(page, "Name", "appetite");
  await eventually(() => draftText(page)).toContain(MARKET.replaceAll("hunger", "appetite"));
  await press("Undo");
  await says(page, MARKET);
  await press("Redo");
  await edit(page, "interrupts.kinds.ServeCustomer");
  await shows(page.getByRole("heading", { level: 2 }), "ServeCustomer");
  await enter(page, "Name", "Serve");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), "The time is kept");
  await screenshot(page, "inspector-rename");
  await press("Apply");
  await eventually(async () => (await scene.agent("mara").get()).needs.appetite).toBe(0.77);
  expect((await scene.world()).renamed).toEqual({ needs: { hunger: "appetite" }, kinds: { ServeCustomer: "Serve" } });
});

test("the review says what is lost with a need that is renamed in the text alone", async () => {
  const { page, press } = await open(SHOP, "edit=");
  await typeText(page, SHOP.replaceAll("rest", "sleep"));
  await press("Review and apply");
  await shows(page.getByRole("dialog"), "Every agent's level of the need rest will be lost");
});

test("a double click on Remove, or Delete pressed twice, removes one row", async () => {
  const { page, press } = await open(SHOP, `edit=${STEPS}[0]`);
  const without = SHOP.replace("          - { goTo: dock }\n", "");
  await page.getByRole("button", { name: "Remove", exact: true }).dblclick();
  await says(page, without);
  await press("Undo");
  await says(page, SHOP);
  for (const key of ["Delete", "Delete"]) await page.getByRole("tree").press(key);
  await says(page, without);
});

test("a placed agent gets no id that a count has made", async () => {
  const { page, press, pixelOf } = await open(`${SHOP}  - { id: porter, archetype: porter, count: 3 }\n`, "edit=");
  await press("Place an agent");
  await page.mouse.click(...(await pixelOf(10, 1)));
  await eventually(async () => (await worldIn(page)).agents.at(-1).id).toBe("porter4");
  await shows(page.getByRole("main"), "Ready to apply");
});

test("a villager with two shifts is built by forms alone, in a world with a Tiled map", async () => {
  const objects = [{ id: 1, name: "forge", x: 168, y: 40, point: true }];
  const layers = [
    { type: "tilelayer", name: "ground", width: 16, height: 8, data: new Array(128).fill(0) },
    { type: "objectgroup", name: "places", objects },
  ];
  const tiled = {
    orientation: "orthogonal",
    width: 16,
    height: 8,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
    layers,
  };
  const tab = await open(JSON.stringify({ clock: { mode: "manual" }, map: { tiled } }), "edit=jobs");
  const { scene, page, press } = tab;
  const suggestions = (label) =>
    page.getByLabel(label, { exact: true }).evaluate((box) => Array.from(box.list.options, ({ value }) => value));

  await press("Add job");
  for (const [from, to] of [
    ["08:00", "12:00"],
    ["13:00", "17:00"],
  ]) {
    await press("Add to Shift");
    await enter(page, "From", from);
    await enter(page, "To", to);
  }
  await enter(page, "Name", "smith");
  await screenshot(page, "inspector-shifts");
  await press("Add duty");
  await press("Add a node inside");
  await pick(page, "goTo");
  await enter(page, "Go to", "10, 6");
  expect(await suggestions("Look")).toEqual(["interruptTarget", "forge"]);
  await enter(page, "Look", "forge");
  await enter(page, "For", "60");
  await page.getByRole("treeitem", { name: "Archetypes" }).click();
  await press("Add archetype");
  await enter(page, "Job", "smith");
  await page.getByRole("treeitem", { name: "Agents" }).click();
  await press("Add agent");
  await enter(page, "Id", "abby");
  await enter(page, "Archetype", "archetype");
  await enter(page, "At", "forge");
  await applyDraft(tab);

  expect((await worldIn(page)).jobs.smith.shift).toHaveLength(2);
  await scene.advance(20);
  expect(await scene.agent("abby").get()).toMatchObject({ behaviour: "smith", at: [10, 6] });
});

test("a second shift is added to a job that has one, and a job with none left is always on shift", async () => {
  const { page, press } = await open(MARKET, "edit=jobs.shopkeeper");
  const shifts = async () => (await worldIn(page)).jobs.shopkeeper.shift;
  await press("Add to Shift");
  await eventually(shifts).toMatchObject([{ from: "09:00" }, { from: "12:00" }]);
  await press("Remove Shift 1");
  await press("Remove Shift 1");
  await eventually(shifts).toBeUndefined();
});

test("quick presses of Shift and an arrow each move an entity, and Escape leaves a tool", async () => {
  const { page, map, press } = await open(SHOP, "edit=entities[0]");
  await map.evaluate(async (canvas) => {
    for (let presses = 0; presses < 6; presses++) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", shiftKey: true }));
      await new Promise((next) => setTimeout(next));
    }
  });
  await says(page, SHOP.replace("[14.5, 3.5]", "[11.5, 3.5]"));
  await press("Place an entity");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Move entities and marks", pressed: true }).waitFor();
});
