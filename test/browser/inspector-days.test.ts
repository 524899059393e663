import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { applyDraft, enter, eventually, shows, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

const VILLAGE = `clock: { mode: manual, start: 10am }
shared: { weather: sun }
schedules:
  abby:
    - { from: 9am, to: 5pm, when: "shared.weather == 'rain'", at: sofa, play: read }
    - { from: 9am, to: 5pm, days: [mon-fri], at: forge, play: work }
    - { from: 9pm, to: 2am, days: [Friday], play: dance }
    - { from: 6pm, to: 10pm, name: drink, steps: [{ play: sip, for: 3 }] }
    - { from: 10pm, to: 6am, at: sofa, play: sleep, asleep: true }
archetypes:
  villager: { schedule: abby }
entities:
  - { id: sofa, at: [2, 1] }
  - { id: forge, at: [9, 4] }
agents:
  - { id: ada, archetype: villager }
`;

const titlesOf = (links) => links.evaluateAll((all) => all.map(({ title }) => title));

test("the date shows, and an agent's week has its present entry marked", async () => {
  const { page, scene, region } = await open(VILLAGE, "select=ada");
  const present = () => titlesOf(region("Week").locator("[aria-current=date] [aria-current=time]"));
  await shows(page.getByRole("timer"), /mon 1 spring, year 1/);
  await eventually(present).toEqual(["work, 09:00 to 17:00"]);
  await scene.advance(10);
  await screenshot(page, "week");

  await scene.patch({ clock: { day: 33, time: "01:00" } });
  await scene.advance(1);
  await shows(page.getByRole("timer"), /sat 6 summer, year 1/);
  await eventually(present).toEqual(["dance, 00:00 to 02:00"]);
  expect(await titlesOf(region("Week").getByRole("link", { name: "dance" }))).toEqual([
    "dance, 21:00 to 00:00",
    "dance, 00:00 to 02:00",
  ]);
});

test("an entry is edited from the week, and a rule is added, in forms", async () => {
  const opened = await open(VILLAGE, "select=ada");
  const { page, scene, region, press } = opened;
  await region("Week").getByRole("link", { name: "work" }).first().click();
  await enter(page, "Days", "Mon, Sat");
  await enter(page, "Play", "hammer");
  await screenshot(page, "entry-form");
  await page.getByRole("treeitem", { name: /^Rules/ }).click();
  await press("Add rule");
  await enter(page, "At", "10:05");
  await screenshot(page, "rule-form");
  await applyDraft(opened);
  await scene.advance(10);
  expect((await scene.agent("ada").get()).action.name).toBe("hammer");
  expect((await scene.world()).rules).toEqual([{ at: "10:05", do: [] }]);
});
