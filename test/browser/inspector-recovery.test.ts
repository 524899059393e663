import { expect, test } from "vitest";
import { eventually, SHOP, shows, useInspector } from "./inspector-page.ts";

const { open, browse, server } = useInspector();

const WITH_PLAYER = SHOP.replace("entities:\n", "entities:\n  - { id: hero, at: [8, 1], player: true }\n");

test("the error of a wrong key goes when the right one is given", async () => {
  const page = await browse("key=a-wrong-key");
  await shows(page.getByRole("status"), "key");
  await page.getByLabel("Key").fill(server().key);
  await page.keyboard.press("Enter");
  await shows(page.getByRole("main"), "Scenes");
  expect(await page.getByRole("status").innerText()).toBe("");
});

test("a key works in curly quotes, and any other odd character is named", async () => {
  const page = await browse(`key=${encodeURIComponent("a—key")}`);
  await shows(page.getByRole("status"), "no key has the character —");
  await page.getByLabel("Key").fill("a’key");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "no key has the character ’");
  await page.getByLabel("Key").fill(` “${server().key}”`);
  await page.keyboard.press("Enter");
  await shows(page.getByRole("main"), "Scenes");
});

test("the error of an action that found no server goes when the server is back", async () => {
  const { page, press } = await open();
  await server().restart(async () => {
    await press("Step 1 s");
    await shows(page.getByRole("status"), "no answer");
  });
  await shows(page.getByRole("banner"), "Live");
  expect(await page.getByRole("status").innerText()).toBe("");
});

test("the scene list fills in when a lost server is back", async () => {
  const { page, id } = await open();
  await server().restart(async () => {
    await page.getByRole("link", { name: "Townsfolk" }).click();
    await shows(page.getByRole("alert"), "cannot be listed");
  });
  await shows(page.getByRole("listitem").filter({ hasText: id }), /Agents\s+1/);
  await page.getByRole("button", { name: /^Market street/ }).waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a server that stops answering is not shown as live for more than eight seconds", async () => {
  const { page } = await open();
  let isHung = false;
  await page.routeWebSocket(/./, (socket) => {
    if (isHung) return;
    const upstream = socket.connectToServer();
    upstream.onMessage((message) => isHung || socket.send(message));
    socket.onClose(() => {});
  });
  await page.clock.install();
  await page.reload();
  await shows(page.getByRole("banner"), "Live");
  isHung = true;
  await page.clock.runFor(8_000);
  expect(await page.getByRole("banner").innerText()).toContain("Reconnecting");
});

test("a player that was dragged is there after the server is killed", async () => {
  const { scene, page, pixelOf } = await open(WITH_PLAYER);
  const answers = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => payload.includes('"answer"') && answers.push(payload)),
  );
  await page.reload();
  await page.mouse.move(...(await pixelOf(8, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(14, 1)), { steps: 3 });
  await page.mouse.up();
  await eventually(() => answers.length).toBe(1);
  await page.goto("about:blank");
  await server().restart();
  expect((await scene.entity("hero").get()).at[0]).toBeCloseTo(14, 0);
});

test("quick key presses each move a player, and each raise a need", async () => {
  const { scene, page, map } = await open(WITH_PLAYER, "select=hero");
  await map.focus();
  for (let presses = 0; presses < 8; presses++) await page.keyboard.press("Shift+ArrowRight");
  await eventually(async () => (await scene.entity("hero").get()).at).toEqual([12, 1]);

  await page.getByRole("option", { name: "ada" }).click();
  await page.getByLabel("Level of rest").focus();
  for (let presses = 0; presses < 10; presses++) await page.keyboard.press("ArrowRight", { delay: 40 });
  await eventually(async () => (await scene.agent("ada").get()).needs.rest).toBeCloseTo(0.4, 3);
});
