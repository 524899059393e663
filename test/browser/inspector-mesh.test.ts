import { expect, test } from "vitest";
import { readWorld } from "../../src/cli/project/world-file.ts";
import { screenshot } from "./chromium.ts";
import { eventually, useInspector } from "./inspector-page.ts";

const { open } = useInspector();
const { document } = await readWorld("examples/inn/world.yaml");
const INN = JSON.stringify({ ...document, clock: { mode: "manual" } }, null, 2);

test("the view shows one floor at a time, follows an agent upstairs, and places a player on the floor shown", async () => {
  const { scene, page, map, press } = await open(INN, "select=otto");
  const picker = page.getByLabel("Floor shown");
  expect(await picker.getByRole("option").allInnerTexts()).toEqual(["Floor at 3.2 m", "Floor at 0 m"]);
  await screenshot(page, "inspector-downstairs");
  await scene.agent("otto").patch({ at: [15, 10], needs: { sleep: 1 } });
  await scene.agent("otto").elect();
  await scene.advance(12);
  await eventually(() => picker.inputValue()).toBe("1");
  await screenshot(page, "inspector-upstairs");

  await press("Add a player");
  for (let i = 0; i < 4; i++) await map.press("ArrowUp");
  await map.press("Enter");
  await eventually(async () => (await scene.entities()).at(-1)).toMatchObject({
    id: "player",
    at: [expect.any(Number), expect.any(Number), 3.2],
  });
});

test("the editor places an entity on the floor shown", async () => {
  const { page, map, press } = await open(INN, "edit=");
  await page.getByLabel("Floor shown").selectOption("1");
  await press("Place an entity");
  await map.press("Enter");
  await screenshot(page, "inspector-mesh-editor");
  await press("Review and apply");
  await eventually(() => page.getByRole("dialog").innerText()).toMatch(/8,\s*5\.5,\s*3\b/);
});
