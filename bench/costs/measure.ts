import assert from "node:assert/strict";
import type { HistoryView } from "../../schemas/history.ts";
import type { SceneView, Usage } from "../../schemas/http.ts";
import { Grant } from "../../schemas/tokens.ts";
import { HOST_LIMITS } from "../../workers/core/limits.ts";
import type { Socket } from "../../workers/core/platform.ts";
import type { Ask } from "../../workers/core/protocol.ts";
import { PRICE } from "../../workers/scene/usage-meter.ts";
import { cpuTime, figure, type Row } from "../measure.ts";
import { town, withSchedules, withSight } from "../town.ts";
import { village } from "../village.ts";
import { FastObject } from "./fast-object.ts";

const SCENE = "town";
const PLAYERS = 10;
const MOVE_MS = 100;
const HOURS = Number(process.env.HOURS ?? 24);
const SPAN_MS = HOURS * 3_600_000;
const DAY_MS = 86_400_000;
/** Cloudflare's price in US dollars for a byte that is stored for a month. */
const BYTE_MONTH = 0.2e-9;

export async function ask<T = SceneView>(object: FastObject, what: Ask): Promise<T> {
  const asked = object.host.ask({ scene: SCENE, ask: what });
  await object.wait(0);
  const answer = await asked;
  assert.ok(answer.ok, JSON.stringify(answer));
  return JSON.parse(answer.body as string);
}

export async function objectWith(world: object): Promise<FastObject> {
  const object = new FastObject();
  const json = JSON.stringify(world);
  await ask(object, { type: "putWorld", world: { json, source: json } });
  return object;
}

export const historyOf = (object: FastObject) =>
  ask<HistoryView>(object, { type: "readPast", read: { of: "history" } });

/** `usage` leaves out the bytes stored, so the bytes of history are priced here. */
type Cost = Usage & { historyBytes: number };

/** The host's usage after `live` has run. The scene must have kept up with the clock. */
async function usageOver(world: object, live: (object: FastObject) => Promise<void>, spanMs = SPAN_MS): Promise<Cost> {
  const object = await objectWith(world);
  await live(object);
  const { t, usage } = await ask(object, { type: "read", read: { of: "scene" } });
  assert.equal(Math.round(t), spanMs / 1_000, "the town did not live through the whole time");
  const { bytes } = await historyOf(object);
  return {
    ...(usage as Usage),
    historyBytes: Math.min(HOST_LIMITS.historyBytes, bytes * Math.max(1, DAY_MS / spanMs)),
  };
}

/** A player with a token, who reads every frame and walks in a circle. Returns a function that makes the next move. */
function join(object: FastObject, n: number): (step: number) => void {
  const { host } = object;
  let attachment: string | undefined;
  const socket: Socket = {
    send(text) {
      assert.ok(!/^\{"type":"(error|correction)"/.test(text), text);
      if (text.startsWith('{"type":"probe"')) queueMicrotask(() => void host.sockets.received(socket, text));
    },
    close: (code) => assert.fail(`a socket was closed with ${code}`),
    setAttachment: (text) => {
      attachment = text;
    },
    getAttachment: () => attachment,
  };
  const placeAt = (step: number) => [16 + (n % 2) * 32 + 3 * Math.cos(step / 20 + n), 16 + 3 * Math.sin(step / 20 + n)];
  const grant = Grant.parse({ scene: SCENE, player: `player${n}`, scopes: ["watch", "move"], at: placeAt(0) });
  object.sockets.push(socket);
  void host.sockets.opened(socket, {
    scene: SCENE,
    query: {},
    pass: { grant, holder: `player${n}`, expiresAt: object.now + 2 * SPAN_MS },
  });
  return (step) => void host.sockets.received(socket, JSON.stringify({ type: "move", at: placeAt(step) }));
}

export async function play(object: FastObject, spanMs = SPAN_MS): Promise<void> {
  const players = Array.from({ length: PLAYERS }, (_, n) => join(object, n));
  for (let step = 1; step <= spanMs / MOVE_MS; step++) {
    await object.wait(MOVE_MS);
    for (const move of players) move(step);
  }
}

function row(
  work: string,
  { monthlyCost, alarms, messages, rowsWritten, awakeSeconds, historyBytes }: Cost,
  against: string,
  target: string,
  hours = HOURS,
): Row {
  const counts = [
    figure(alarms, "alarms"),
    figure(messages, "messages"),
    figure(rowsWritten, "rows"),
    figure(awakeSeconds, "s awake"),
  ];
  const ours = `$${(monthlyCost + historyBytes * BYTE_MONTH).toFixed(3)}`;
  const result = `${counts.join(", ")} in ${hours} h; ${figure(historyBytes / 1e6, "MB")} of history`;
  return { work, ours, against, result, target };
}

export async function measureIdleCost(): Promise<Row[]> {
  const plain = town(200);
  const webhooks = [{ url: "https://game.invalid/hook", orders: true }];
  const unwatched = (world: object, ms = SPAN_MS) => usageOver(world, (object) => object.wait(ms), ms);
  return [
    row("A month of a town of 200, unwatched", await unwatched(plain), "an alarm at 10 Hz, $29.81", "$0.10"),
    row("The same, looking ahead for a webhook", await unwatched({ ...plain, webhooks }), "", "$0.10"),
    row("The same, each with a schedule", await unwatched(withSchedules(plain)), "", "$0.10"),
    // Sight is a hundred times the work, so this town lives for a tenth of the time.
    row(
      "The same, with sight and no webhook",
      await unwatched(withSight(plain), SPAN_MS / 10),
      "",
      "$0.10",
      HOURS / 10,
    ),
  ];
}

export const measureWatchedCost = async (): Promise<Row[]> => [
  row("The town, watched by 10 players moving at 10 Hz", await usageOver(town(200), play), "", "$8"),
];

/** `usage` reckons the time awake from engine steps. Where this process really took longer, the rest is added. */
async function villageRow(
  work: string,
  live: (object: FastObject, ms: number) => Promise<void>,
  hours: number,
  target: string,
): Promise<Row> {
  const [spanMs, before] = [hours * 3_600_000, cpuTime()];
  const cost = await usageOver(village(200), (object) => live(object, spanMs), spanMs);
  const cpuSeconds = (cpuTime() - before) / 1_000;
  const unbilled = Math.max(0, cpuSeconds - cost.awakeSeconds) * PRICE.awakeSecond;
  const monthlyCost = cost.monthlyCost + (unbilled * 30 * DAY_MS) / spanMs;
  return row(work, { ...cost, monthlyCost }, `${figure(cpuSeconds, "s")} of CPU`, target, hours);
}

export const measureVillageCost = async (): Promise<Row[]> => [
  // Seven game days, so that the week's every kind of day counts.
  await villageRow("A month of a village of 200, unwatched", (object, ms) => object.wait(ms), 2.8, "$0.10"),
  await villageRow("The village, watched by 10 moving players", play, 1, "$8"),
];
