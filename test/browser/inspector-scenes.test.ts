import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { eventually, shows, useInspector } from "./inspector-page.ts";

const { browse, server } = useInspector();

test("the page asks for the key, and says when it is wrong", async () => {
  const page = await browse("");
  await page.getByLabel("Key").fill("a guess");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "key");
  await page.getByLabel("Key").fill(server().key);
  await page.keyboard.press("Enter");
  await shows(page.getByRole("main"), "Start a scene from an example");
});

test("a key in the address is taken out of it, and outlives a reload", async () => {
  const page = await browse(`key=${server().key}`);
  await shows(page.getByRole("main"), "Scenes");
  expect(page.url()).not.toContain(server().key);
  await page.reload();
  await shows(page.getByRole("main"), "Scenes");
});

test("a scene is made from an example, shows its cost, cannot be made twice, and is deleted", async () => {
  const page = await browse(`key=${server().key}`);
  async function create() {
    await page.getByRole("button", { name: /^Market street/ }).click();
    await page.getByLabel("Name").fill("high-street");
    await page.keyboard.press("Enter");
  }
  await create();
  await shows(page.getByRole("region", { name: "Usage" }), /\$\d+\.\d\d a month/);

  await page.getByRole("link", { name: "Townsfolk" }).click();
  await shows(page.getByRole("listitem").filter({ hasText: "high-street" }), /Agents\s+[1-9]/);
  await screenshot(page, "inspector-scenes");
  await create();
  await shows(page.getByRole("alert"), "already");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Delete high-street" }).click();
  await page.getByRole("button", { name: "Delete it" }).click();
  await eventually(async () => (await server().client.scenes()).scenes).not.toContainEqual({ id: "high-street" });
});

test("the page follows the system's theme until told otherwise", async () => {
  const page = await browse("");
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(background).not.toBe(light);
  await page.getByRole("button", { name: "Use the light theme" }).click();
  await page.reload();
  await eventually(background).toBe(light);
});

test("every example that the page offers opens", async () => {
  const page = await browse(`key=${server().key}`);
  for (const name of ["Guard", "Deathmatch", "Units", "Homestead"]) {
    await page.getByRole("button", { name: new RegExp(`^${name} `) }).click();
    await page.keyboard.press("Enter");
    await page.getByRole("listbox").getByRole("option").first().click();
    await shows(page.getByRole("region", { name: "Why" }), "because");
    await page.getByRole("link", { name: "Townsfolk" }).click();
  }
});
