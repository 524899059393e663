import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { eventually, exampleText, SHOP, shows, textOf, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

test("on a phone the top bar has two rows, names are whole, and nothing is wider than the screen", async () => {
  const { page } = await open(exampleText("market-street"), "select=commuter2");
  await page.setViewportSize({ width: 360, height: 740 });
  const overflowing = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent));
  await page.getByRole("option", { name: "commuter2" }).waitFor();
  await screenshot(page, "inspector-phone");
  expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(100);
  expect(await overflowing("html, main, .clock-bar, .roster .row-label")).toEqual([]);

  await page.getByRole("link", { name: "Edit", exact: true }).first().click();
  await textOf(page).waitFor();
  await screenshot(page, "inspector-phone-editor");
  expect(await overflowing("html, main")).toEqual([]);
  expect((await page.locator(".editor-bar").boundingBox()).height).toBeLessThan(100);

  // Selecting a row scrolls the text to it, and leaves the page where it is.
  await page.getByRole("treeitem", { name: /^juggler/ }).click();
  await eventually(() => page.locator(".cm-scroller").evaluate((text) => text.scrollTop)).toBeGreaterThan(300);
  expect(await page.getByRole("main").evaluate((main) => main.scrollTop)).toBe(0);
});

test("the focus stays on its offer as others arrive, and as that one repeats", async () => {
  const { scene, page, region } = await open(`${SHOP}  - { id: bo, archetype: porter }\n`);
  for (const id of ["ada", "bo"]) await scene.agent(id).patch({ paused: true });
  const offer = (id, kind) =>
    scene
      .agent(id)
      .offer({ kind })
      .then(() => scene.advance(1));
  await offer("ada", "Alarm");
  await offer("bo", "Busker");
  await region("Offers").getByRole("button", { name: "ada" }).focus();
  await offer("bo", "Alarm");
  await offer("ada", "Alarm");
  await shows(region("Offers"), "2 times");
  expect(await page.evaluate('document.activeElement.closest(".offer").innerText')).toBe("Alarm to ada, 2 times");
});

test("Escape leaves a tool", async () => {
  const { page, press } = await open();
  await press("Add a player");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Select", pressed: true }).waitFor();
});

test("an offer that is cancelled before any election is said to be", async () => {
  const { region, press } = await open(SHOP, "select=ada");
  await press("Offer Busker");
  await press("Cancel Busker");
  await shows(region("Offers"), "cancelled before it ran");
  expect(await region("Offers").innerText()).not.toMatch(/won/);
});
