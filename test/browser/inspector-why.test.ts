import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { eventually, example, SHOP, shows, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

const SENTRY = SHOP.replace("agents:", "agents:\n  - { id: sam, archetype: sentry, at: [8, 3] }").replace(
  "archetypes:",
  `behaviours:
  watch:
    priority: 1
    on: { paid: [{ set: { coins: coins + signal.amount } }], noticed: [{ emit: startled }] }
    steps:
      - select:
          - { name: greet, when: "sees('hostile')", order: salute, with: { coins: coins }, commit: true }
          - { name: stand, idle: 600 }
archetypes:
  sentry: { behaviours: [watch], hostile: [bandits], senses: { sight: { range: 5 }, hearing: { range: 3 } } }`,
);

test("a player of a hostile faction flips a guard, which shows with its abort, its hold and its order", async () => {
  const { scene, page, region, press, pixelOf } = await open(SENTRY);
  await press("Add a player");
  await page.mouse.click(...(await pixelOf(11, 3)));
  await page.getByLabel("faction").fill("bandits");
  await page.keyboard.press("Enter");
  await eventually(async () => (await scene.entity("player").get()).faction).toBe("bandits");

  await page.getByRole("option", { name: "sam" }).click();
  await shows(region("Tree").getByTitle("This guard fails"), "sees('hostile')");
  await press("Step 1 s");
  await shows(region("Tree").locator("[aria-current=step]"), /greet[\s\S]*holds: commit\s+last abort/);
  await shows(region("Tree").getByTitle("This guard passes"), "sees('hostile')");
  await shows(region("Orders"), "salute { coins: 3 }");
  await screenshot(page, "inspector-guard");

  await press("Report failure of salute");
  await region("Orders").waitFor({ state: "detached" });
  await press("Step one tick");
  await shows(region("Timeline"), /greet\s+failure/);
});

test("a signal is sent with its data", async () => {
  const { scene, page, press } = await open(SENTRY, "select=sam");
  await press("Signal…");
  await page.getByLabel("Data").fill("{ amount: 4 }");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await scene.advance(0.1);
  await eventually(() => page.getByLabel("coins").inputValue()).toBe("7");
});

test("a noise is made by clicking, and is heard", async () => {
  const { page, region, press, pixelOf } = await open(SENTRY, "select=sam");
  await press("Make a noise");
  await page.mouse.click(...(await pixelOf(7, 1)));
  await shows(page.getByRole("status"), "Made a noise");
  await press("Step 1 s");
  await shows(region("Timeline"), "emitted startled");
});

test("a plan shows its status, and the mapping that the agent has come to", async () => {
  const { scene, region } = await open(example("homestead"), "select=edda");
  const { root, steps } = (await scene.agent("edda").why()).plans.find(({ status }) => status === "running");
  await shows(region("Plans"), new RegExp(`${root}[^→]*running\\s+${steps.join(" → ")}`));
  await shows(region("Plans").locator("[aria-current=step]"), steps[0]);
  await shows(region("Plans"), "could run");
  expect(await region("Plans").innerText()).not.toMatch(/complete/i);
});

test("a large tree is folded to its running path, until every node is asked for", async () => {
  const { region, press } = await open(example("deathmatch"), "select=red");
  await shows(region("Tree"), /nearGrenade\s+abort both\s+\d+ nodes/);
  expect(await region("Tree").innerText()).not.toContain("dodge");
  await press("Show every node");
  await shows(region("Tree"), "dodge");
});

test("a crowd is drawn, and one of it can be clicked", async () => {
  const crowd = SHOP.replace("agents:", "agents:\n  - { id: folk, archetype: porter, count: 600, at: [8, 3] }");
  const { page, map, pixelOf } = await open(crowd);
  const centre = await pixelOf(8, 3);
  for (let step = 0; step < 6; step++) await map.press("-");
  await pixelOf(8, 3);
  const opacityAtCentre = (canvas) =>
    canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
  expect(await map.evaluate(opacityAtCentre)).toBe(255);
  await page.mouse.click(...centre);
  await page.getByRole("heading", { name: "folk1", exact: true }).waitFor();
});

test("a world with the other spelling, and one step for a list, is explained and corrected at the right node", async () => {
  const world = `clock: { mode: manual }
behaviors:
  prowl: { priority: 1, steps: { sequence: [{ wait: 5 }, { play: purr, for: 2 }] } }
archetypes: { cat: { behaviors: [prowl] } }
agents: { id: tom, archetype: cat }
`;
  const { page, region } = await open(world, "select=tom");
  await shows(region("Tree"), /prowl\s+sequence\s+wait\s+5\s+play\s+purr · for 2/);
  await region("Tree").getByRole("link", { name: "wait 5" }).click();
  await page.getByLabel("Wait", { exact: true }).fill("nope");
  await page.keyboard.press("Enter");
  await shows(region("Form"), 'no key or id "nope"');
});
