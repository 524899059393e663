import { setTimeout as sleep } from "node:timers/promises";
import { Encoder, schema, t } from "@colyseus/schema";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { figure, type Row, times } from "../measure.ts";
import { town } from "../town.ts";
import { COMPACT, PLAIN, Player } from "./player.ts";
import { SCENE, type Server, withScene } from "./server.ts";

const WARM_UP_SECONDS = 120;
const SECONDS = 60;

const Walker = schema({ x: t.float32(), y: t.float32(), facing: t.uint16(), animation: t.string() }, "Walker");
const Town = schema({ walkers: t.map(Walker) }, "Town");

/** The bytes a second of the patches alone, with no message around them. */
function colyseusBytes(world: object): number {
  const scene = Scene.create(loadWorld(world)).advance(WARM_UP_SECONDS);
  const state = new Town();
  const encoder = new Encoder(state);
  for (const { id } of scene.agents().agents) state.walkers.set(id, new Walker());
  const patchBytes = () => {
    for (const { id, at, facing, action } of scene.agents().agents) {
      const animation = action?.path ? "walk" : (action?.play ?? "");
      Object.assign(state.walkers.get(id) as object, { x: at[0], y: at[1], facing: Math.round(facing), animation });
    }
    const { length } = encoder.encode();
    encoder.discardChanges();
    return length;
  };
  patchBytes();
  let bytes = 0;
  while (scene.t < WARM_UP_SECONDS + SECONDS) {
    scene.advance(0.1);
    bytes += patchBytes();
  }
  return bytes / SECONDS;
}

/** The bytes a second over TCP, for four players who watch everything at once. */
async function ourBytes(server: Server): Promise<number[]> {
  await server.call("PATCH", SCENE, { clock: { paused: true } });
  await server.call("POST", `${SCENE}/advance`, { seconds: WARM_UP_SECONDS });
  const forms = [COMPACT, PLAIN].flatMap((protocols) => [true, false].map((deflates) => ({ protocols, deflates })));
  const players = await Promise.all(
    forms.map((form, i) => Player.join(server, `p${i}`, { at: [0.5, 0.5], area: null, ...form })),
  );
  await server.call("PATCH", SCENE, { clock: { paused: false } });
  const before = players.map(({ bytes }) => bytes);
  await sleep(SECONDS * 1_000);
  const rates = players.map(({ bytes }, i) => (bytes - (before[i] as number)) / SECONDS);
  for (const { socket } of players) socket.terminate();
  return rates;
}

export async function measureBytes(): Promise<Row[]> {
  const world = town(200);
  const theirs = colyseusBytes(world);
  const [deflated, undeflated, ...plain] = await withScene(world, ourBytes);
  const rate = (bytes = 0) => figure(bytes / 1e3, "KB/s");
  const row = (work: string, ours = 0, plainForm = 0, target = "") => ({
    work,
    ours: rate(ours),
    against: `@colyseus/schema, ${rate(theirs)}; the plain form, ${rate(plainForm)}`,
    result: `${times(theirs / ours)} fewer`,
    target,
  });
  return [
    row("Bytes to a client of a town of 200, deflated", deflated, plain[0], "10 x"),
    row("The same, not deflated", undeflated, plain[1], "1 x"),
  ];
}
