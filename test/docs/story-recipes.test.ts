import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { project } from "../package/project.ts";
import { blocksOf, PAGES } from "./pages.ts";

const page = PAGES.filter(({ file }) => file === "docs/story-recipes.md");
const blocks = (info) => blocksOf(info, page).map(({ code }) => code);
const [GIFTS, CRIME, MODEL, INK] = blocks("yaml");
const [MODEL_HANDLER, INK_HANDLER] = blocks("ts");

const enter = (scene, entity, at = [3, 0]) => scene.apply({ type: "putEntity", entity, body: { at, player: true } });
const leave = (scene, entity) => scene.apply({ type: "removeEntity", entity });
const said = (scene) => scene.events({ type: "said" }).map(({ text }) => text);
const emitted = (scene) => scene.events({ type: "emitted" }).map(({ data }) => data);

function start(world, options = {}) {
  const scene = createScene(world, options);
  expect(scene.warnings).toEqual([]);
  enter(scene, "ana");
  return scene;
}

const ordersIn = async ({ cwd }) => (await import(join(cwd, "orders.ts"))).orders;

test("Marta takes one gift a day from each player, and warms to the generous", () => {
  const scene = start(GIFTS);
  enter(scene, "bo");
  function give(source, item) {
    const result = scene.offer("marta", { kind: "Gift", source, data: { item } });
    scene.advance(3);
    return result;
  }
  give("ana", "honey");
  expect(give("ana", "honey")).toMatchObject({ accepted: false, message: "already had a gift today" });
  give("bo", "turnip");
  scene.advance(1_440);
  give("ana", "bread");
  for (const player of ["ana", "bo"]) scene.apply({ type: "signal", body: { name: "greeted", data: { player } } });
  expect(said(scene.advance(1))).toEqual([
    "My favourite! Thank you, ana.",
    "Oh. A turnip.",
    "Thank you.",
    "ana! I hoped you would come by.",
    "Good day.",
  ]);
  expect(emitted(scene).map(({ item }) => item)).toEqual(["honey", "turnip", "bread"]);
});

const steal = (scene, about) => scene.apply({ type: "fact", body: { kind: "theft", about, at: about } });

test("a theft that two have seen is one arrest, and one that nobody has seen is none", () => {
  const scene = start(CRIME);
  enter(scene, "bo", [-5, 0]);
  steal(scene, "bo");
  steal(scene, "ana");
  expect(emitted(scene.advance(120))).toEqual([{ who: "ana" }]);
  expect([scene.facts(), scene.events({ type: "error" })]).toEqual([[], []]);
});

test("a thief who leaves is arrested on her return", () => {
  const scene = start(CRIME);
  steal(scene, "ana");
  leave(scene, "ana");
  expect(emitted(scene.advance(120))).toEqual([]);
  enter(scene, "ana");
  expect([emitted(scene.advance(60)), scene.events({ type: "error" })]).toEqual([[{ who: "ana" }], []]);
});

test.each([
  ["answers", async () => ({ response: " Wipe your {boots}. " }), /^Wipe your \{boots\}\.$/],
  ["has nothing to say", async () => ({ response: "" }), /^(Fine weather, ana|Mind the step)\.$/],
  ["never answers", () => new Promise(() => {}), /^(Fine weather, ana|Mind the step)\.$/],
])("Marta has a line when the model %s", async (_, run, line) => {
  const orders = await ordersIn(project({ "orders.ts": MODEL_HANDLER }));
  const scene = start(MODEL, { orders, env: { AI: { run } } });
  scene.offer("marta", { kind: "Talk", source: "ana" });
  scene.advance(1);
  await new Promise(setImmediate);
  expect(said(scene.advance(5))).toEqual([expect.stringMatching(line)]);
});

test("the ink story remembers how far each player has got", async () => {
  const folder = project({ "orders.ts": INK_HANDLER, "marta.ink": blocks("ink")[0] });
  const compiler = resolve("node_modules/inkjs/bin/inkjs-compiler.js");
  execFileSync(process.execPath, [compiler, "marta.ink", "-o", "marta.json"], { cwd: folder.cwd });
  const scene = start(INK, { orders: await ordersIn(folder) });
  function talk(player, ...choices) {
    scene.offer("marta", { kind: "Talk", source: player });
    const questions = choices.map((choice) => {
      const { text, choices } = scene.advance(1).agent("marta").question;
      scene.apply({ type: "answer", agent: "marta", body: { player, choice } });
      return [text, ...choices.map((each) => each.text)].join(" / ");
    });
    return [...questions, said(scene.advance(1)).at(-1)];
  }

  expect(talk("ana", "a", "a")).toEqual([
    "You look useful. / What do you need? / Goodbye.",
    "I lost a key in the cellar. / I will look.",
    "Bless you.",
  ]);
  leave(scene, "ana");
  enter(scene, "bo");
  expect(talk("bo", "b")).toEqual(["You look useful. / What do you need? / Goodbye.", "Mind the step."]);
  enter(scene, "ana");
  expect(talk("ana", "a")).toEqual(["Did you find my key? / Goodbye.", "Mind the step."]);
});
