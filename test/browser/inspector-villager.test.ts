import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { applyDraft, draftText, enter, eventually, shows, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

/** A street of the size that `pixelOf` expects, with a house front in its first two rows. */
const tiled = {
  orientation: "orthogonal",
  width: 16,
  height: 6,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, name: "walls", tilecount: 1, tilewidth: 16, tileheight: 16 }],
  layers: [
    {
      type: "tilelayer",
      name: "collision",
      width: 16,
      height: 6,
      data: Array.from({ length: 96 }, (_, cell) => Number(cell < 32 && cell % 16 >= 10)),
    },
    {
      type: "objectgroup",
      name: "places",
      objects: [
        { id: 1, name: "forge", x: 56, y: 72, point: true },
        { id: 2, name: "door", x: 200, y: 40, point: true },
      ],
    },
  ],
};
const STREET = `clock: { mode: manual, start: 9am }\nmap:\n  tiled: ${JSON.stringify(tiled)}\n`;

test("a villager with a schedule, a door and a conversation is built without typing in the text", async () => {
  const tab = await open(STREET, "edit=");
  const { scene, page, press, pixelOf } = tab;
  const select = (name) => page.getByRole("treeitem", { name }).first().click();
  async function fill(fields: Record<string, string>) {
    for (const [label, value] of Object.entries(fields)) await enter(tab.region("Form"), label, value);
  }
  async function add(section: RegExp, noun: string, fields = {}) {
    await select(section);
    await press(`Add ${noun}`);
    await fill(fields);
  }
  async function addNode(kind: string, fields = {}) {
    await press("Add a node inside");
    await page.getByRole("button", { name: new RegExp(`^${kind} `) }).click();
    await fill(fields);
  }

  // The house is behind a door that the Tiled map has.
  await add(/^Maps/, "map", { Name: "house" });
  await eventually(() => page.getByLabel("Map shown").inputValue()).toBe("house");
  await screenshot(page, "villager-house");
  await add(/^Entities/, "entity", { Id: "bed", Map: "house", At: "7.5, 1.5" });
  await page.getByLabel("Map shown").selectOption("main");
  await press("Place a portal");
  await page.mouse.click(...(await pixelOf(12.5, 2.5)));
  await page.getByLabel("Map shown").selectOption("house");
  await page.mouse.click(...(await pixelOf(2.5, 5.5, [10, 7])));
  await fill({ When: "hour >= 6" });
  await screenshot(page, "villager-door");

  await add(/^Schedules/, "schedule", { Name: "abby" });
  await add(/^abby/, "entry", { From: "9am", To: "5pm", Days: "mon-fri", At: "forge", Play: "hammer" });
  await add(/^abby/, "entry", { From: "10pm", To: "6am", At: "bed", Play: "sleep" });
  await page.getByLabel("Asleep").selectOption("true");
  await screenshot(page, "villager-entry");

  await select(/^Settings/);
  await press("Add to Relations");
  await fill({ "Name of key": "friendship", friendship: "0" });
  await add(/^Lines/, "line", { Name: "thanks", Text: "Well, that is kind: thank you." });
  await add(/^Lines/, "line", { Name: "greet", Text: "Morning, {listener}." });
  await screenshot(page, "villager-line");
  await press("Add entry");
  await fill({ When: "relations[listener].friendship > 0", "Text 1": "{listener}, my friend!" });
  await screenshot(page, "villager-line-entry");

  await add(/^Interrupts/, "kind", { Name: "Talk" });
  await page.getByLabel("Tier", { exact: true }).selectOption("firm");
  await add(/^Reactions/, "reaction", { On: "Talk" });
  await addNode("ask", { Ask: "greet" });
  await press("Add choice");
  await fill({ Id: "praise", Text: "Fine work, smith." });
  await addNode("say", { Say: "thanks" });
  await select(/^praise/);
  await addNode("set");
  await press("Add to Set");
  await fill({ "Name of key": "relations[listener].friendship", "relations[listener].friendship": "1" });
  await screenshot(page, "villager-talk");

  await add(/^Archetypes/, "archetype", { Name: "villager" });
  await add(/^Agents/, "agent", { Id: "abby", Archetype: "villager", Schedule: "abby", At: "bed" });
  await shows(page.getByRole("main"), "Ready to apply");
  await page.setViewportSize({ width: 390, height: 844 });
  await screenshot(page, "villager-phone");
  await page.setViewportSize({ width: 1440, height: 900 });
  await applyDraft(tab);
  const written = (await draftText(page)).split("\n").filter((line) => !line.includes("tiled:"));
  expect(written.filter((line) => line.length > 100)).toEqual([]);

  expect((await scene.world()).entities[1]).toEqual({ id: "door", portal: { to: "doorExit", when: "hour >= 6" } });

  const abby = () => scene.agent("abby").get();
  await scene.advance(30);
  expect(await abby()).toMatchObject({ map: "main", at: [3.5, 4.5], action: { name: "hammer" } });

  await scene.entity("kim").put({ at: [4.5, 4.5], player: true });
  async function talk() {
    await scene.agent("abby").offer({ kind: "Talk", source: "kim" });
    await scene.advance(1);
    return (await abby()).question.text;
  }
  expect(await talk()).toBe("Morning, kim.");
  await scene.agent("abby").answer({ player: "kim", choice: "praise" });
  await scene.advance(60);
  expect(await talk()).toBe("kim, my friend!");
  await scene.agent("abby").answer({ player: "kim", choice: "bye" });

  await scene.patch({ clock: { time: "11pm" } });
  await scene.advance(30);
  expect(await abby()).toMatchObject({ map: "house", at: [7.5, 1.5], asleep: true });
});
