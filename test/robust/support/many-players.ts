// Loads a save in which 100,000 players have each met the same two agents, which is the hardest case, and exports it again.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { attachStreams } from "../../../workers/objects/streams.ts";
import { Cloud } from "../simulation/cloud.ts";
import { commanding, putting, reading } from "./asks.ts";

const PLAYERS = 100_000;
const idOf = (n) => String(n).padStart(36, "cafe-");

function* saveText() {
  yield '{"format":"townsfolk-save","version":1,"t":0,"agents":[';
  for (const [i, id] of ["marta", "odo"].entries()) {
    yield `${i ? "," : ""}{"id":"${id}","archetype":"a","at":[0,0],"relations":{`;
    for (let from = 0; from < PLAYERS; from += 1_000) {
      const pairs = Array.from({ length: 1_000 }, (_, n) => `"${idOf(from + n)}":{"friendship":${from + n},"gifts":1}`);
      yield (from ? "," : "") + pairs.join();
    }
    yield "}}";
  }
  yield "]}";
}

const cloud = new Cloud();

async function send(request) {
  const asked = cloud.object("town").host.ask({ scene: "town", ...request });
  await cloud.wait(0);
  const answer = await asked;
  assert.ok(answer.ok, answer.detail);
  return answer;
}

await send({
  ask: putting({ clock: { mode: "manual" }, relations: { friendship: 0, gifts: 0 }, archetypes: { a: {} } }),
});
const save = Readable.from(saveText()).map((text) => Buffer.from(text));
await send(await attachStreams({ ask: commanding({ type: "loadSave" }) }, { save }));
cloud.object("town").stop();

const entity = idOf(77_777);
await send({ ask: commanding({ type: "putEntity", entity, body: { at: [0, 0], player: true } }) });
const { relations } = JSON.parse((await send({ ask: reading("agent", { id: "odo" }) })).body);
assert.deepEqual(relations, { [entity]: { friendship: 77_777, gifts: 1 } });

const { pieces } = await send({ ask: reading("save") });
console.log(`${pieces.reduce((sum, piece) => sum + (piece.match(/"gifts"/g)?.length ?? 0), 0)} pairs`);
