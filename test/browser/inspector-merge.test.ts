import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { applyDraft, enter, eventually, SHOP, says, shows, textOf, useInspector } from "./inspector-page.ts";

const { open, openTab } = useInspector();

const BUSKER = "edit=interrupts.kinds.Busker";
const patient = (seconds, text = SHOP) => text.replace("patience: 2", `patience: ${seconds}`);
const FASTER = SHOP.replace("speed: 0.5", "speed: 2");
const isApply = (request) => request.method() === "PUT" && !request.url().includes("dryRun=true");

test("undoing an applied edit keeps what another tab has applied since", async () => {
  const a = await open(SHOP, BUSKER);
  await enter(a.page, "Patience", "7");
  await applyDraft(a);
  const b = await openTab(a.id, "edit=");
  await b.press("Place an entity");
  await b.page.mouse.click(...(await b.pixelOf(8, 2)));
  await applyDraft(b);

  const withEntity = SHOP.replace("agents:", "  - { id: entity, at: [8, 2] }\nagents:");
  await says(a.page, patient(7, withEntity));
  await a.press("Undo");
  await applyDraft(a);
  expect((await a.scene.source()).text).toBe(withEntity);
});

test("someone else's update is merged with edits that it does not collide with, and outlasts discarding them", async () => {
  const { scene, page, press } = await open(SHOP, BUSKER);
  await enter(page, "Patience", "7");
  await scene.put(FASTER);
  await shows(page.getByRole("status"), "merged with your edits");
  await says(page, patient(7, FASTER));
  await press("Discard edits");
  await says(page, FASTER);
  await press("Undo");
  await says(page, patient(7, FASTER));
});

test("a conflict stays until each value is chosen, however often its dialog is cancelled", async () => {
  const { scene, page, press } = await open(SHOP, BUSKER);
  await enter(page, "Patience", "7");
  await enter(page, "Weight", "0.6");
  await scene.put(patient(9, FASTER).replace("weight: 0.5", "weight: 0.8"));
  await shows(page.getByRole("main"), "2 conflicts");
  await press("Review and apply");
  await press("Cancel");
  await press("Review and apply");
  await page.getByLabel("Mine 7").check();
  await press("Merge");
  await page.getByLabel("Theirs 0.8").check();
  await screenshot(page, "inspector-conflict");
  await press("Merge");
  await shows(page.getByRole("dialog"), /1 change\s+interrupts\.kinds\.Busker\.patience 9 7/i);
  await press("Apply");
  await eventually(async () => (await scene.source()).text).toBe(
    patient(7, FASTER).replace("weight: 0.5", "weight: 0.8"),
  );
});

test("an update that comes during the review is merged, and reviewed again", async () => {
  const { scene, page, press } = await open(SHOP, BUSKER);
  await enter(page, "Patience", "7");
  await press("Review and apply");
  await shows(page.getByRole("dialog"), "patience 2 7");
  await scene.put(FASTER);
  await press("Apply");
  await shows(page.getByRole("alert"), "Nothing was applied");
  await press("Apply");
  await eventually(async () => (await scene.source()).text).toBe(patient(7, FASTER));
});

test("an apply whose answer is lost is found to have worked", async () => {
  const tab = await open(SHOP, BUSKER);
  await tab.page.route("**/v1/scenes/*", async (route) => {
    if (!isApply(route.request())) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await enter(tab.page, "Patience", "7");
  await applyDraft(tab);
  expect(await tab.page.getByRole("status").innerText()).toBe("Applied.");
  await shows(tab.page.getByRole("main"), "The scene runs this world");
});

test("a draft outlives a reload, with what was still being typed, and takes in an update made meanwhile", async () => {
  const { scene, page } = await open(SHOP, BUSKER);
  page.on("dialog", (question) => question.accept());
  await enter(page, "Patience", "7");
  await textOf(page).press("Control+End");
  await page.keyboard.insertText("# later");
  const address = page.url();
  await page.goto("about:blank");
  await scene.put(FASTER);
  await page.goto(address);
  await says(page, `${patient(7, FASTER)}# later`);
  await page.reload();
  await says(page, `${patient(7, FASTER)}# later`);
});
