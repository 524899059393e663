import { readFileSync } from "node:fs";
import { readDocument } from "../../../src/document/read.ts";
import { Scene } from "../../../src/scene/scene.ts";
import { loadWorld } from "../../../src/world/load.ts";

/** A world with most kinds of node in it. */
export const innText = readFileSync(new URL("../../fixtures/0.1.0/world.yaml", import.meta.url), "utf8");
export const inn = readDocument(innText);

export const extensions = {
  tasks: {
    count: {
      start: () => ({ counted: 0 }),
      update: ({ state, args }) => (++state.counted < args.to ? "running" : "success"),
    },
  },
};

const world = loadWorld(inn, extensions);

/** Six seconds in, when everyone is in the middle of something. */
export const busyInn = () => Scene.create(world, { log() {} }).advance(6);

/** One of each command that the busy inn accepts, in an order in which it accepts them all. */
export const innCommands = [
  { type: "patchScene", body: { shared: { raining: true }, interrupts: { maxConcurrent: 5 } } },
  { type: "putEntity", entity: "ana", body: { at: [9.5, 4.5], player: true, faction: "thieves", tags: ["guest"] } },
  { type: "putAgent", agent: "ben", body: { archetype: "child", at: "well", sockets: { hobby: { wait: 9 } } } },
  {
    type: "patchAgent",
    agent: "finn",
    body: { blackboard: { met: { ana: 1 } }, needs: { hunger: 1 }, at: [12.5, 7.5] },
  },
  { type: "pause", agent: "gossip1", body: { by: "ana", face: "ana", ttl: 8 } },
  { type: "pause", agent: "cook", body: { by: "ana" } },
  { type: "unpause", agent: "cook", by: "ana" },
  { type: "offer", agent: "ines", body: { kind: "Watch", source: "juggler", target: [12.5, 1.5], data: { trick: 2 } } },
  { type: "offerToGroup", body: { kind: "Riot", near: { at: "circle", radius: 2 }, limit: 1 } },
  { type: "cancelInterrupt", agent: "gossip2" },
  { type: "signal", agent: "mara", body: { name: "tip", data: { amount: 4 } } },
  { type: "elect", agent: "tom" },
  { type: "plug", agent: "pip", socket: "hobby", body: { use: "visit", with: { place: "ana", seconds: 5 } } },
  { type: "unplug", agent: "ben", socket: "hobby" },
  { type: "patchEntity", entity: "bramble", body: { blackboard: { berries: 9 }, at: [13.5, 7.5], radius: 1 } },
  { type: "joinQueue", entity: "counter", customer: "ana", body: { data: { wants: "ale" } } },
  { type: "leaveQueue", entity: "counter", customer: "otto" },
  { type: "noise", body: { at: [3.5, 0.5], loudness: 2, source: "ana" } },
  { type: "report", order: "order-1", body: { outcome: "success", blackboard: { mood: "heard" } } },
  { type: "removeEntity", entity: "kegs" },
  { type: "removeAgent", agent: "thief" },
];
