import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { enter, eventually, SHOP, says, shows, typeText, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

test("a heavier weight makes a worker stop, and applying it keeps her blackboard and cooldown", async () => {
  const { scene, page, region, press } = await open(SHOP, "select=ada");
  const ada = scene.agent("ada");
  await enter(page, "coins", "41");
  await ada.offer({ kind: "Alarm" });
  await scene.advance(2);

  await press("Offer Busker");
  await shows(region("Offers"), "waiting");
  await press("Step 10 s");
  await shows(region("Offers"), /never won[\s\S]*0\.7/);
  const before = await ada.get();
  const { cooldowns } = await ada.why();
  expect([before.behaviour, before.blackboard.coins, cooldowns.length]).toEqual(["porter", 41, 1]);

  await page.getByRole("link", { name: "Edit interrupts.kinds.Busker" }).click();
  await shows(page.getByRole("list", { name: "Problems" }), "Line 6");
  await enter(page, "Weight", "0.9");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), /interrupts\.kinds\.Busker\.weight 0\.5 0\.9/);
  await screenshot(page, "inspector-review");
  expect((await scene.source()).text).toBe(SHOP);
  await press("Apply");
  await shows(page.getByRole("status"), "Applied");
  expect((await scene.source()).text).toBe(SHOP.replace("weight: 0.5", "weight: 0.9"));
  expect(await ada.get()).toEqual(before);
  expect((await ada.why()).cooldowns).toEqual(cooldowns);

  await page.getByRole("link", { name: "Watch" }).click();
  await press("Offer Busker");
  await shows(region("Offers"), "waiting");
  await press("Step 1 s");
  await shows(region("Tree").locator("[aria-current=step]"), "clap");
  await shows(region("Cooldowns"), "Alarm");
  expect(await page.getByLabel("coins").inputValue()).toBe("41");
});

test("nodes are added, edited, moved and removed, each of which can be undone", async () => {
  const { page, press } = await open(SHOP, "edit=jobs.porter.duties[0].steps[0]");
  const [there, back, wait] = ["{ goTo: dock }", "{ goTo: [1.5, 3.5] }", "{ wait: 4 }"];
  const listed = (steps) => steps.join("\n          - ");
  const hasSteps = (...steps) => says(page, SHOP.replace(listed([there, back]), listed(steps)));

  await press("Add a node after");
  await page.getByRole("button", { name: /^wait Stands/ }).click();
  await enter(page, "Wait", "4");
  await hasSteps(there, wait, back);
  await page.getByRole("tree").press("Alt+ArrowUp");
  await hasSteps(wait, there, back);
  const row = (name) => page.getByRole("treeitem", { name });
  await row("wait 4").dragTo(row("goTo [1.5, 3.5]"), { targetPosition: { x: 120, y: 22 } });
  await hasSteps(there, back, wait);
  await row("goTo dock").click();
  await page.keyboard.press("Delete");
  await hasSteps(back, wait);

  for (let edit = 0; edit < 5; edit++) await page.keyboard.press("Control+z");
  await hasSteps(there, back);
  await press("Redo");
  await hasSteps(there, "{ wait: 1 }", back);
});

test("an error in the text is shown at its line, and cannot be applied", async () => {
  const { page, press } = await open(SHOP, "edit=");
  const problems = page.getByRole("list", { name: "Problems" });
  await typeText(page, SHOP.replace("speed: 0.5 }", "speed: 0.5, speed: 1 }"));
  await shows(problems, /Line 22 .*duplicate key/);
  await typeText(page, SHOP.replace("on: Alarm", "on: Alarn"));
  await shows(problems, /Line 16 .*did you mean "Alarm"/);

  await problems.getByRole("button").first().click();
  expect(await page.getByLabel("On", { exact: true }).inputValue()).toBe("Alarn");
  await screenshot(page, "inspector-error");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), /would refuse/i);
  expect(await page.getByRole("button", { name: "Apply", exact: true }).count()).toBe(0);
});

test("an entity and its mark are placed and dragged on the map, and the file is downloaded", async () => {
  const { page, press, pixelOf } = await open(SHOP, "edit=");
  await press("Place an entity");
  await page.mouse.click(...(await pixelOf(8, 2)));
  await press("Place a mark of the selected entity");
  await page.mouse.click(...(await pixelOf(8, 4)));
  await press("Move entities and marks");
  await page.mouse.move(...(await pixelOf(8, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(11, 2.5)), { steps: 3 });
  await page.mouse.up();

  const entity = "  - { id: entity, at: [11, 2.5], marks: [{ at: [11, 4.5], facing: 270 }] }\n";
  const edited = SHOP.replace("agents:", `${entity}agents:`);
  await says(page, edited);
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  expect(download.suggestedFilename()).toMatch(/^scene-\d+\.yaml$/);
  expect(await readFile(await download.path(), "utf8")).toBe(edited);
});

test("data is dropped only once the review has listed it", async () => {
  const { scene, page, press } = await open(SHOP, "edit=");
  await scene.agent("ada").patch({ blackboard: { coins: 9 } });
  await press("Remove coins");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), /would be dropped[\s\S]*coins/i);
  await press("Drop that data and apply");
  await eventually(async () => (await scene.agent("ada").get()).blackboard.coins).toBeUndefined();
});

test("an update that fails after its dialog was closed is still told of", async () => {
  const { scene, page, press } = await open(SHOP, "edit=interrupts.kinds.Busker");
  await enter(page, "Patience", "7");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), /patience 2 7/);
  const held = [];
  await page.route("**/v1/scenes/*", (route) => {
    const request = route.request();
    // The editor's own check of the text may still be to come.
    if (request.method() === "PUT" && !request.url().includes("dryRun=true")) held.push(route);
    else route.continue();
  });
  await press("Apply");
  await eventually(() => held.length).toBe(1);
  await press("Cancel");
  await eventually(() => page.getByRole("dialog").count()).toBe(0);
  await held[0].fulfill({ status: 403, json: { title: "Forbidden", detail: "this key was withdrawn" } });
  await shows(page.getByRole("status"), "this key was withdrawn");
  expect((await scene.source()).text).toBe(SHOP);
});

test("a wall is built and an agent is placed on the map, and both reach the scene", async () => {
  const { scene, page, press, pixelOf } = await open(SHOP, "edit=");
  await press("Build or knock down a wall");
  await page.mouse.click(...(await pixelOf(6.5, 1.5)));
  await press("Place an agent");
  await page.mouse.click(...(await pixelOf(10, 1)));
  await press("Review and apply");
  await press("Apply");
  await shows(page.getByRole("status"), "Applied");
  expect((await scene.map()).rows[1]).toBe("......#.........");
  expect((await scene.agent("porter").get()).at).toEqual([10, 1]);
});

test("a pinch that starts on an entity zooms, and leaves the entity where it is", async () => {
  const { page, map, pixelOf } = await open(SHOP, "edit=");
  const [x, y] = await pixelOf(14.5, 3.5);
  const drawing = () => map.evaluate((canvas) => canvas.toDataURL());
  const before = await drawing();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ id, x, y })) });
  await touch("touchStart", x);
  await touch("touchStart", x, x - 100);
  await touch("touchMove", x, x - 200);
  await touch("touchEnd");
  await eventually(async () => (await drawing()) !== before).toBe(true);
  await enter(page, "coins", "4");
  await says(page, SHOP.replace("coins: 3", "coins: 4"));
});
