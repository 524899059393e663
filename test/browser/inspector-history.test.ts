import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { screenshot } from "./chromium.ts";
import { enter, eventually, SHOP, shows, useInspector } from "./inspector-page.ts";

const { open, openTab, server } = useInspector();

const BAKERY = SHOP.replace("blackboard:", "shared: { smoke: false }\nblackboard:")
  .replace(
    "archetypes:",
    `behaviours:
  bake:
    priority: 0.4
    steps:
      - select:
          - { when: shared.smoke, goTo: dock, play: cough, for: 20 }
          - sequence: [{ play: knead, for: 7 }, { goTo: [5.5, 1.5] }, { play: bake, for: 9 }, { goTo: [2.5, 1.5] }]
archetypes:
  baker: { behaviours: [bake] }`,
  )
  .replace("agents:", "agents:\n  - { id: mara, archetype: baker, at: [2.5, 1.5] }");

/** Smoke at 10:00 game time, a busker at 12:00, a new world at 14:00, and then an hour of scene time. */
async function anHourLater(id: string, fragment = "") {
  const scene = server().client.scene(id);
  await scene.put(BAKERY);
  await scene.advance(120);
  await scene.patch({ shared: { smoke: true } });
  await scene.advance(15);
  await scene.patch({ shared: { smoke: false } });
  await scene.advance(105);
  await scene.agent("mara").offer({ kind: "Busker", source: "dock" });
  await scene.agent("mara").patch({ blackboard: { coins: 2 } });
  await scene.advance(120);
  await scene.put(
    BAKERY.replace("####....", "########").replace("agents:", "agents:\n  - { id: bo, archetype: baker }"),
  );
  await scene.advance(3_600);
  return openTab(id, fragment);
}

test("the page alone tells why an agent did something an hour before", async () => {
  const { page, region, press } = await anHourLater("why");
  await page.getByRole("option", { name: "mara" }).click();
  const timeline = region("Timeline");
  await shows(timeline, /\d{3} repeats/);
  await press("Earlier");
  await shows(
    timeline,
    /day 0 12:00\s+clap\s+30 s\s+Interrupted by Busker from dock. Election: reactions 0.5, bake 0.4/,
  );
  await shows(timeline, /day 0 10:00\s+cough\s+cancelled\s+It cut the last step short: shared.smoke took priority/);
  expect(await timeline.getByRole("listitem").count()).toBeLessThan(40);

  await timeline.getByRole("button", { name: "shared.smoke took priority" }).click();
  await shows(region("The past"), /This is the past: day 0 10:00, 64 min ago/);
  await shows(region("Why"), 'mara is walking to dock for "cough" while shared.smoke');
  await shows(region("Tree").getByTitle("This guard passes"), "shared.smoke");
  await shows(timeline.locator("[aria-current=time]"), "cough");
  expect(await page.getByLabel("coins").inputValue()).toBe("3");
  expect(await page.getByRole("option", { name: /^bo/ }).count()).toBe(0);
  expect(await region("Offers").innerText()).not.toContain("Busker");
  for (const control of [page.getByLabel("coins"), page.getByLabel("Offer Busker"), page.getByLabel("Step 1 s")])
    expect(await control.isDisabled()).toBe(true);
  await screenshot(page, "inspector-past");

  await press("Back to now");
  await region("The past").waitFor({ state: "detached" });
  await eventually(() => page.getByLabel("coins").inputValue()).toBe("2");
});

test("the scrubber moves the map, and plays through a change of world and on into the present", async () => {
  const { page, map, region, press } = await anHourLater("play", "select=mara&at=100");
  await shows(region("The past"), "day 0 09:40");
  const picture = () => map.evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await page.getByLabel("Moment").fill("245");
  await shows(region("Why"), "on the interrupt Busker");
  await shows(region("Offers"), /Busker to mara from dock\s+running/);
  expect(await picture()).not.toBe(before);
  await press("Back one tick");
  await shows(page.getByRole("timer"), "244.9 s");

  await page.getByLabel("Playback rate").selectOption("60");
  await press("Play from here");
  await page.getByRole("option", { name: /^bo/ }).waitFor();
  await press("Pause the past");
  await eventually(() => Number(new URLSearchParams(page.url().split("#")[1]).get("at"))).toBeGreaterThanOrEqual(360);

  await enter(page, "Go to a time", "day 9 10:00");
  await shows(page.getByRole("status"), "the history runs from day 0 08:00 to day 3 02:00");
  await enter(page, "Go to a time", "01:00");
  await shows(region("The past"), "day 3 01:00");
  await shows(region("Timeline"), /day 3 0/);
  await press("Play from here");
  await region("The past").waitFor({ state: "detached" });
});

test("a moment gives a test that passes, and can be rolled back to", async () => {
  const { scene, page, region, press } = await anHourLater("back", "select=mara&at=245");
  await shows(region("Why"), "Busker");
  const [file] = await Promise.all([page.waitForEvent("download"), press("Download a test")]);
  const text = readFileSync(await file.path(), "utf8");
  expect(text).toContain('"interrupt":{"kind":"Busker"}');
  const tests = [];
  const load = new Function("createScene", "expect", "test", text.replace(/^import .*/gm, ""));
  load(createScene, expect, (_, body) => tests.push(body));
  expect(tests.map((run) => run())).toHaveLength(1);

  await press("Roll back…");
  await press("Roll back");
  await region("The past").waitFor({ state: "detached" });
  await shows(page.getByRole("timer"), "245.0 s");
  expect((await scene.agent("mara").get()).interrupt.kind).toBe("Busker");
  await press("Undo the rollback…");
  await press("Undo");
  await shows(page.getByRole("timer"), "3960.0 s");
});

test("a scene with no history says so, and still has a timeline", async () => {
  const { page, region } = await open(`${BAKERY}history: { keep: 0 }\n`, "select=mara");
  await page.getByText("This scene keeps no history: its world sets history.keep to 0.").waitFor();
  await shows(region("Timeline"), "knead");
});
