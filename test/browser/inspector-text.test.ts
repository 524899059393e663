import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { enter, eventually, SHOP, says, shows, textOf, typeText, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

test("CodeMirror is fetched only when the editor opens", async () => {
  const { page } = await open();
  const fetched = () =>
    page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("code-view")).length,
    );
  expect(await fetched()).toBe(0);
  await page.getByRole("link", { name: "Edit" }).click();
  await says(page, SHOP);
  expect(await fetched()).toBe(1);
});

test("clicking a syntax error puts the caret on its line, however far off that is", async () => {
  const long = `${SHOP}${"# more\n".repeat(300)}`;
  const { page } = await open(long, "edit=");
  await typeText(page, long.replace("blackboard: {", "blackboard:: x: {"));
  await page.getByRole("button", { name: /^Line 3/ }).click();
  await page.locator(".cm-line.error").waitFor();
  await page.keyboard.insertText("# ");
  await says(page, long.replace("blackboard: {", "# blackboard:: x: {"));
});

test("keys are completed from the schema, and values from the world's names", async () => {
  const { page } = await open(SHOP, "edit=");
  await textOf(page).press("Control+End");
  await page.keyboard.insertText("  - { id: bo, ");
  await page.keyboard.type("arch");
  await page.getByRole("option", { name: "archetype" }).waitFor();
  await screenshot(page, "inspector-completion");
  await page.getByRole("option", { name: "archetype" }).click();
  await page.keyboard.type("p");
  await page.getByRole("option", { name: "porter" }).click();
  await page.keyboard.insertText(" }");
  await says(page, `${SHOP}  - { id: bo, archetype: porter }`);
});

test("text is searched, replaced and folded", async () => {
  const { page } = await open(SHOP, "edit=");
  await textOf(page).press("Control+f");
  await page.keyboard.type("haul");
  await page.getByPlaceholder("Replace").pressSequentially("carry");
  await screenshot(page, "inspector-search");
  await page.getByRole("button", { name: "replace all" }).click();
  await says(page, SHOP.replace("haul", "carry"));
  await textOf(page).press("Control+Alt+[");
  await eventually(() => textOf(page).innerText()).not.toContain("carry");
});

test("typing and form edits share one history, and typing goes on at the place of an undo", async () => {
  const { page } = await open(SHOP, "edit=");
  await enter(page, "Seed", "4");
  for (const key of [
    "Control+Home",
    "ArrowDown",
    "ArrowDown",
    "End",
    "ArrowLeft",
    "ArrowLeft",
    "0",
    "Control+z",
    "Control+z",
    "7",
  ]) {
    await textOf(page).press(key);
  }
  await says(page, SHOP.replace("coins: 3", "coins: 37"));
  await eventually(() => page.getByLabel("coins", { exact: true }).inputValue()).toBe("37");
});

test("if CodeMirror cannot be fetched, the page says so and the forms still work", async () => {
  const { page } = await open();
  await page.route("**/code-view*", (route) => route.abort());
  await page.getByRole("link", { name: "Edit" }).click();
  await shows(page.getByRole("alert"), "could not be loaded");
  await enter(page, "coins", "4");
  await shows(page.getByRole("main"), "Ready to apply");
});

test("the text opens at the selected part, however far down that is", async () => {
  const { page } = await open(SHOP.replace("agents:", `${"\n".repeat(900)}agents:`), "edit=agents[0]");
  await shows(page.locator(".cm-line.selected"), "id: ada");
  const [line, text] = await Promise.all(
    [".cm-line.selected", ".cm-scroller"].map((each) => page.locator(each).boundingBox()),
  );
  expect(line.y).toBeLessThan(text.y + text.height);
});

test("the editor says that a joined world is none of its files, and downloads it under another name", async () => {
  const included = "included: [{ file: people.yaml, keys: [archetypes] }]\narchetypes: { idler: {} }\n";
  const { page } = await open(included, "edit=archetypes.idler");
  await shows(page.getByRole("note"), /2 files joined.*For archetypes, see people.yaml/);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toMatch(/\.joined\.yaml$/);
});
