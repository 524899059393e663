// Reads the past of a crowd whose state is just small enough to keep history, and rolls it back.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readDocument } from "../../../src/document/read.ts";
import { HOST_LIMITS } from "../../../workers/core/limits.ts";
import { SceneStore } from "../../../workers/storage/scene-store.ts";
import { Cloud } from "../simulation/cloud.ts";
import { putting } from "./asks.ts";

const market = readDocument(readFileSync("examples/market-street/world.yaml"));
const agents = [{ id: "commuter", archetype: "commuter", count: 5_200, at: [0.5, 6.5] }];
const cloud = new Cloud();

async function ask(what) {
  const [{ answer }] = await cloud.send([{ scene: "market", ask: what }]);
  assert.ok(answer.ok, answer.detail);
}

await ask(putting({ ...market, clock: { mode: "manual" }, agents }));
const size = new SceneStore(cloud.object("market").rows).read().checkpoint.engine.length;
assert.ok(size > 0.8 * HOST_LIMITS.historyState, `the crowd's state is only ${size} characters`);
await ask({ type: "advance", seconds: 1 });
await ask({ type: "readPast", read: { of: "snapshot", at: 0.5 } });
await ask({ type: "readPast", read: { of: "recording", from: 0.5 } });
await ask({ type: "rollback", to: 0.5 });
console.log("rolled back", size);
