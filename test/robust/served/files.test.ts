import { expect, test } from "vitest";
import { parse } from "yaml";
import { emptyScene, sceneOf } from "../../host/support/scenes.ts";

const CLEAN = `clock: { mode: manual, start: "08:59" }
blackboard: { coins: 0 }
interrupts:
  kinds:
    Greet: { tier: polite, weight: 0.9 }
jobs:
  baker:
    shift: { from: "09:00", to: "17:00" }
    duties:
      - steps:
          - { goTo: oven, play: bake, for: 2 }
          - set: { coins: coins + 1 }
behaviours:
  rest: { priority: 0.5, steps: [{ play: bake, for: 2 }] }
reactions:
  - { on: Greet, steps: [{ play: wave, for: 1 }] }
archetypes:
  baker: { job: baker, behaviours: [rest] }
entities:
  - { id: oven, at: [7, 0] }
agents:
  - { id: mara, archetype: baker }
`;
const JSON_TEXT = JSON.stringify(parse(CLEAN), null, 2);

const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const utf16 = (text) => Buffer.from(text, "utf16le");

function edited(...pairs: [string, string][]) {
  for (const [from] of pairs) expect(CLEAN).toContain(from);
  return pairs.reduce((text, [from, to]) => text.replaceAll(from, to), CLEAN);
}

/** What Mara does, through a restart, in a scene made from a file. */
async function storyOf(file, mara = "mara") {
  const scene = await sceneOf(file);
  const id = encodeURIComponent(mara);
  await scene.advance(3);
  await scene.offer(id, { kind: "Greet" });
  await scene.rig("hibernate");
  await scene.advance(9);
  const actions = (await scene.events()).filter(({ type }) => type === "action.started");
  const { blackboard } = await scene.get(`/agents/${id}`);
  return [...actions.map(({ t, name }) => `${name} at ${t}`), blackboard.coins];
}

const STORY = ["bake at 0", "bake at 1", "wave at 3.1", "bake at 4.1", "bake at 9", "bake at 11", 2];

test.each([
  ["clean YAML", CLEAN],
  ["clean JSON", JSON_TEXT],
  ["YAML from Notepad", Buffer.from(windows(CLEAN))],
  ["YAML from PowerShell", utf16(windows(CLEAN))],
  ["JSON from PowerShell", utf16(windows(JSON_TEXT))],
  ["JSON in big-endian UTF-16", utf16(windows(JSON_TEXT)).swap16()],
  ["JSON with comments and trailing commas", `// the bakery\n${JSON_TEXT.replace(/\n( *[\]}])/g, ", /* end */\n$1")}`],
  [
    "anchors and merges",
    edited(
      ["{ goTo: oven, play: bake, for: 2 }", "{ goTo: oven, <<: &bake { play: bake, for: 2 } }"],
      ["[{ play: bake, for: 2 }]", "[*bake]"],
    ),
  ],
  ["empty sections", `---\nneeds:\ntrees:\nshared:\nwebhooks:\n${CLEAN}`],
  ["Polite and MANUAL", edited(["polite", "Polite"], ["manual", "MANUAL"])],
  ["behaviors", edited(["behaviours", "behaviors"])],
  ["9:00 and 17:00:00, unquoted", edited(['"09:00"', "9:00"], ['"17:00"', "17:00:00"], ['"08:59"', "8:59"])],
  ["9am and 5 PM", edited(['"09:00"', "9am"], ['"17:00"', "5 PM"])],
  ["quoted numbers", edited(["0.9", '"0.9"'], ["[7, 0]", '["7", "0"]'], ["for: 2", 'for: "2"'], ["0.5", '"0.5"'])],
  ["names with accents and in other scripts", edited(["oven", "四角い窯"], ["baker", "boulangère"], ["rest", "отдых"])],
  ["names that JavaScript objects have", edited(["oven", "constructor"], ["baker", "__proto__"], ["rest", "toString"])],
])("%s tells the same story", async (_, file) => {
  expect(await storyOf(file)).toEqual(STORY);
});

test.each(["Zoë", "店主", "ماره", "constructor", "__proto__", "hasOwnProperty"])(
  "an agent may be called %s",
  async (id) => {
    expect(await storyOf(edited(["mara", id]), id)).toEqual(STORY);
  },
);

test.each([
  ["a key given twice", `${CLEAN}jobs: {}\n`, 23, /duplicate key "jobs", first given on line 6/],
  ["both spellings of a key", `${CLEAN}behaviors: {}\n`, 23, /behaviou?rs/],
  ["a time with no am or pm", edited(['"17:00"', "5"]), 8, /not a time of day/],
  ["a name in another case", edited(["on: Greet", "on: GREET"]), 16, /did you mean "Greet"/],
  ["Windows-1252", Buffer.from(edited(["mara", "Zoë"]), "latin1"), 22, /save the file as UTF-8/],
  [
    "a mistake in a file from PowerShell",
    utf16(windows(edited(["goTo: oven", "goTo: ovne"]))),
    11,
    /did you mean "oven"/,
  ],
])("%s is refused with its line", async (_, file, line, cause) => {
  const scene = emptyScene();
  const { body } = await scene.send("PUT", "", file);
  expect(body.errors).toEqual([expect.objectContaining({ line, message: expect.stringMatching(cause) })]);
  expect((await scene.peek()).isEmpty).toBe(true);
});

test("a starting value in quotes is text, and gets a warning", async () => {
  const { warnings } = await emptyScene().ok("PUT", "", edited(["coins: 0", 'coins: "0", code: "007"']));
  expect(warnings).toMatchObject([{ code: "ValueInQuotes", path: "blackboard.coins" }]);
});

test("a save and a request body may come from PowerShell too", async () => {
  const scene = await sceneOf(CLEAN);
  await scene.ok("PATCH", "/agents/mara", utf16(windows('{\n"blackboard": { "coins": 7, },\n}')));
  const save = await scene.get("/save");
  const other = await sceneOf(CLEAN);
  await other.ok("PUT", "/save", utf16(windows(JSON.stringify(save, null, 4))));
  expect((await other.get("/agents/mara")).blackboard.coins).toBe(7);
});
