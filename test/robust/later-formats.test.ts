import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { verifyToken } from "../../workers/access/tokens.ts";
import { commanding, plain, reading } from "./support/asks.ts";
import { cloudFrom, fixture, fixtureText, RELEASES } from "./support/fixtures.ts";
import { extensions } from "./support/inn.ts";

// These formats have no fixtures from 0.1.0.
describe.each(RELEASES.filter((release) => release !== "0.1.0"))("what %s stored", (release) => {
  const storage = fixture(release, "storage");

  test("history gives a moment under an earlier world", async () => {
    const { at, agents } = storage.expected.past;
    const read = { of: "moment", at, read: { of: "agents" } };
    const { body } = await cloudFrom(storage).call("inn", { type: "readPast", read });
    expect(body.agents).toMatchObject(agents);
    expect(body.replayDiffers).toBeUndefined();
  });

  test("an absent player's relations come back with the player", async () => {
    const cloud = cloudFrom(storage);
    await cloud.call("inn", commanding({ type: "putEntity", entity: "zed", body: { at: [9.5, 4.5], player: true } }));
    expect((await cloud.call("inn", reading("agent", { id: "mara" }))).body.relations.zed).toEqual({ visits: 7 });
  });

  test("the events that waited reach their handler", async () => {
    const cloud = cloudFrom(storage);
    const learners = [];
    cloud.handlers = { events: { "fact.learned": ({ agent }) => void learners.push(agent) } };
    await cloud.wait(100_000);
    expect(learners).toEqual(["ines", "abe"]);
  });

  test("a recording plays to where the scene was", () => {
    const scene = createScene(fixtureText(release, "world.yaml"), extensions).replay(fixture(release, "recording"));
    expect(plain(scene.agents())).toMatchObject(storage.expected.agents);
  });

  test("a baked level gives the same path", () => {
    const { world, path } = fixture(release, "level");
    expect(plain(Scene.create(loadWorld(world)).path([1, 1], [7, 7]))).toMatchObject(path);
  });

  test("a real clock goes on into summer time", () => {
    const { world, checkpoint } = fixture(release, "real-clock");
    const scene = Scene.restore(loadWorld(world), JSON.stringify(checkpoint));
    expect(scene.advance(86_400).summary().clock).toMatchObject({ date: "2030-03-31", time: "13:01" });
  });

  test("a token keeps its grant", async () => {
    const { key, token, grant } = fixture(release, "token");
    expect((await verifyToken(token, [key])).grant).toMatchObject(grant);
  });
});
