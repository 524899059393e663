import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { project } from "../package/project.ts";

const WORLD = `lines:
  greet: [{ text: { id: morning, text: "Morning, {listener}." } }]
  bye: "Say \\"goodbye\\".\\nNow."
behaviours:
  host:
    priority: 1
    steps: [{ say: bye }, { ask: greet, to: ana, choices: [{ id: chat, text: And to you. }] }]
archetypes: { host: { behaviours: [host] } }
entities: [{ id: ana, at: [0, 0], player: true }]
agents: [{ id: marta, archetype: host }]
`;

describe.concurrent("townsfolk texts", () => {
  test("lists each line and choice under the id that its event carries", async () => {
    const events = createScene(WORLD).advance(1).events();
    const [said, asked] = events.filter((event) => "textId" in event);
    const { out } = await project({ "world.yaml": WORLD }).townsfolk("texts", "--json");
    expect(JSON.parse(out).texts).toEqual([
      { id: asked.textId, text: "Morning, {listener}.", path: "lines.greet[0]" },
      { id: said.textId, text: said.text, path: "lines.bye" },
      { id: asked.choiceTextIds.chat, text: "And to you.", path: "behaviours.host.steps[1].choices[0]" },
    ]);
  });

  test("prints one text to a line, whatever is in it", async () => {
    const { out } = await project({ "world.yaml": WORLD }).townsfolk("texts");
    expect(out.split("\n")).toEqual([
      'morning "Morning, {listener}."',
      expect.stringMatching(/^bye\.\w+ "Say \\"goodbye\\"\.\\nNow\."$/),
      expect.stringMatching(/^choice\.\w+ "And to you\."$/),
      "world.yaml: 3 texts",
      "",
    ]);
  });
});
