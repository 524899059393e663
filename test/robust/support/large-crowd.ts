// Takes the market street, with that many commuters, through each thing that needs much memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readDocument } from "../../../src/document/read.ts";
import { HOST_LIMITS } from "../../../workers/core/limits.ts";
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

await ask(putting({ ...market, agents }));
await ask({ type: "advance", seconds: 1 });
cloud.object("market").stop();
const save = await ask(reading("save"));
assert.ok(save.length < HOST_LIMITS.saveBytes);
console.log(JSON.parse(await ask(commanding({ type: "loadSave", body: JSON.parse(save) }))).agents);
