// Takes the market street, with that many commuters, through each thing that needs much memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readDocument } from "../../../src/document/read.ts";
import { SceneStore } from "../../../workers/storage/scene-store.ts";
import { Cloud } from "../simulation/cloud.ts";
import { commanding, putting, reading } from "./asks.ts";

const market = readDocument(readFileSync("examples/market-street/world.yaml"));
const agents = [{ id: "commuter", archetype: "commuter", count: Number(process.argv[2]), at: [0.5, 6.5] }];
const cloud = new Cloud();

async function ask(what) {
  const [{ answer }] = await cloud.send([{ scene: "market", ask: what }]);
  assert.ok(answer.ok, answer.detail);
  return answer.body;
}

function hasLookedAhead() {
  const { checkpoint, journal } = new SceneStore(cloud.object("market").rows).read();
  return (journal.at(-1) ?? checkpoint).state.pace.quietUntil > 0;
}

const webhooks = [{ url: "https://game.invalid/hook", orders: true }];
await ask(putting({ ...market, agents, webhooks }));
await cloud.wait(16_000);
assert.ok(hasLookedAhead(), "it never looked ahead");
await ask({ type: "advance", seconds: 1 });
cloud.object("market").stop();
const save = await ask(reading("save"));
console.log(JSON.parse(await ask(commanding({ type: "loadSave", body: JSON.parse(save) }))).agents);
