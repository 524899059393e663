import { readdirSync, readFileSync } from "node:fs";
import { createScene } from "../../src/index.ts";

const FOLDER = new URL("../../examples/tavern/", import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER), "utf8");
const files = Object.fromEntries(
  ["world/", "public/maps/"]
    .flatMap((folder) => readdirSync(new URL(folder, FOLDER)).map((name) => folder + name))
    .filter((name) => !name.endsWith(".png"))
    .map((name) => [name, read(name)]),
);

/** The village of examples/tavern at two on a Monday afternoon, and what a player or the game's server can do to it. */
export function village() {
  const scene = createScene(read("world.yaml"), { files });
  const answer = (agent, choice) => {
    scene.apply({ type: "answer", agent, body: { player: "Ada", choice } });
    return scene.advance(0.2).agent(agent).question?.text;
  };
  function putAda(at, map = "village", blackboard = {}) {
    const kept = scene.entities().find(({ id }) => id === "Ada")?.blackboard;
    const body = { player: true, tags: ["player"], at, map, blackboard: { ...kept, ...blackboard } };
    scene.apply({ type: "putEntity", entity: "Ada", body });
    scene.advance(0.4);
  }
  return {
    scene,
    answer,
    putAda,
    ada: () => scene.entity("Ada").blackboard,
    saidBy: (agent) => scene.events({ agent, type: "said" }).map(({ text }) => text),
    doing: (play) => scene.agents().filter(({ action }) => action?.play === play && action.posture !== "walking"),
    /** Lives through the time until the clock next shows this. */
    until(time) {
      const minutesOf = (text) => Number(text.slice(0, 2)) * 60 + Number(text.slice(3));
      scene.advance(((minutesOf(time) - minutesOf(scene.summary().clock.time) + 1440) % 1440) / 2);
    },
    /** Sets the clock, and gives everyone an hour to get where they should be. */
    jumpTo(day, time, shared = {}) {
      scene.apply({ type: "patchScene", body: { clock: { day, time } } });
      scene.apply({ type: "patchScene", body: { shared: { weather: "sun", ...shared } } });
      scene.advance(30);
    },
    /** Gives the villager's greeting. */
    talkTo(agent, blackboard = {}) {
      const { at, map } = scene.agent(agent);
      putAda(at, map, blackboard);
      scene.offer(agent, { kind: "Talk", source: "Ada" });
      return scene.advance(0.2).agent(agent).question?.text;
    },
  };
}
