// Exports and loads a large save. It is read in chunks from a file, as the host reads it from a stream.
import assert from "node:assert/strict";
import { appendFileSync, createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attachStreams } from "../../../workers/objects/streams.ts";
import { Cloud } from "../simulation/cloud.ts";
import { commanding, putting, reading } from "./asks.ts";
import { times } from "./worlds.ts";

const [kind, keys = 100] = process.argv.slice(2);
const flags = (value) => Object.fromEntries(times(Number(keys), (i) => [`questFlag${i}`, value]));

/** Each agent sets all its keys on its first tick, so that none is left at its default. */
const { count, blackboard, set, text } = {
  keys: { count: 10_000, blackboard: flags(0), set: flags(1), text: "Mara’s" },
  text: { count: 195, blackboard: { diary: "" }, set: { diary: "shared.text" }, text: "日".repeat(60_000) },
}[kind];

const cloud = new Cloud();
const folder = mkdtempSync(join(tmpdir(), "townsfolk-save-"));
const file = join(folder, "save.json");

async function send(request) {
  const asked = cloud.object("town").host.ask({ scene: "town", ...request });
  await cloud.wait(0);
  const answer = await asked;
  assert.ok(answer.ok, answer.detail);
  return answer;
}

async function exportSave() {
  const { pieces } = await send({ ask: reading("save") });
  for (const piece of pieces) appendFileSync(file, piece);
  return pieces.splice(0).reduce((sum, { length }) => sum + length, 0);
}

await send({
  ask: putting({
    clock: { mode: "manual" },
    blackboard,
    shared: { text },
    behaviours: { learn: { priority: 1, steps: [{ set }, { wait: 1e6 }] } },
    archetypes: { a: { behaviours: ["learn"] } },
    agents: [{ id: "a", archetype: "a", count }],
  }),
});
const length = await exportSave();
await send(await attachStreams({ ask: commanding({ type: "loadSave" }) }, { save: createReadStream(file) }));
rmSync(folder, { recursive: true });
console.log(`loaded ${length} characters`);
