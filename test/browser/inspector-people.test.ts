import { expect, test } from "vitest";
import { screenshot } from "./chromium.ts";
import { draftText, enter, eventually, shows, useInspector } from "./inspector-page.ts";

const { open } = useInspector();

const VILLAGE = `clock: { mode: manual }
relations: { friendship: 0 }
facts: { theft: { opinion: -40, lasts: days(10) } }
lines: { greet: "Morning, {listener}." }
interrupts: { kinds: { Talk: { tier: firm } } }
reactions:
  - on: Talk
    steps:
      - ask: greet
        choices:
          - { id: chat, text: "<i>And to you.</i>", do: [{ set: { "relations[listener].friendship": 1 } }] }
          - { id: leave, text: "I have a long way to go before the evening, and so I really must be on my way now." }
archetypes:
  watcher: { senses: { sight: { range: 5 } }, on: { learned: [{ tell: pia }] } }
  villager: {}
entities: [{ id: "<b>ana", at: [3, 1], player: true }]
agents:
  - { id: odo, archetype: watcher, at: [1, 1] }
  - { id: pia, archetype: villager, at: [12, 4] }
`;

test("a question is answered in the player's place, and the relation that it wrote can be typed over", async () => {
  const { scene, page, region, press } = await open(VILLAGE, "select=odo");
  await press("Offer Talk");
  await press("Step 1 s");
  await shows(region("Question"), "Morning, <b>ana.");
  await shows(region("Tree"), /chat.*leave/s);
  await screenshot(page, "inspector-question");
  await press("<i>And to you.</i>");
  await press("Step 1 s");
  await eventually(() => page.getByLabel("friendship").inputValue()).toBe("1");
  await shows(region("Timeline"), "<b>ana answered chat");

  await enter(page, "friendship", "7");
  await eventually(async () => (await scene.agent("odo").get()).relations).toEqual({ "<b>ana": { friendship: 7 } });
});

test("a fact that is raised shows who saw it, who told whom, and the opinion that follows", async () => {
  const { page, region, press } = await open(VILLAGE, `select=${encodeURIComponent("<b>ana")}`);
  await press("Raise a fact…");
  await press("Raise");
  await page.getByText("1 agent learned of the theft.").waitFor();
  await press("Step 1 s");
  await page.getByRole("application").click({ position: { x: 10, y: 200 } });
  await region("Facts").getByText("known to 2 agents").click();
  await shows(region("Facts"), /odo first hand\s+100%\s+pia told by odo\s+50%/);
  await screenshot(page, "inspector-facts");

  await press("pia");
  await shows(region("Knows"), /About <b>ana\s+opinion -20\s+theft told by odo/);
  await screenshot(page, "inspector-knows");
});

test("a choice is edited in the outline and its form", async () => {
  const { page } = await open(VILLAGE, `edit=${encodeURIComponent("reactions[0].steps[0].choices[0]")}`);
  await enter(page, "Text", "Fine day, {listener}.");
  await eventually(() => draftText(page)).toContain("Fine day, {listener}.");
  expect(await page.getByRole("treeitem", { name: /^leave/ }).count()).toBe(1);
  await screenshot(page, "inspector-choice");
});
