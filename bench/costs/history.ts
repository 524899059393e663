import type { PastRead } from "../../workers/core/protocol.ts";
import { figure, heap, median, type Row, range } from "../measure.ts";
import { town, withSight } from "../town.ts";
import type { FastObject } from "./fast-object.ts";
import { ask, historyOf, objectWith, play } from "./measure.ts";

const HOUR_MS = 3_600_000;
const READS = 20;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

/** The CPU time of a read, waking the object included, and of the longest part for which the present had to wait. */
async function coldRead(object: FastObject, read: PastRead): Promise<{ ms: number; heldMs: number }> {
  object.evict();
  const start = cpuMs();
  let [lastTurn, heldMs] = [start, 0];
  object.onTurn = () => {
    heldMs = Math.max(heldMs, cpuMs() - lastTurn);
    lastTurn = cpuMs();
  };
  await ask(object, { type: "readPast", read });
  return { ms: cpuMs() - start, heldMs };
}

async function readsOf(work: string, object: FastObject, target = ""): Promise<Row> {
  object.sockets.length = 0;
  const { from, to } = await historyOf(object);
  const took = [];
  for (const n of range(READS)) {
    const at = from + ((n + 0.5) / READS) * (to - from);
    took.push(await coldRead(object, { of: "moment", at, read: { of: "agents", limit: 1_000 } }));
  }
  const times = took.map(({ ms }) => ms);
  const withCopy = heap();
  object.evict();
  const memory = `${figure((withCopy - heap()) / 1e6, "MB")} of heap`;
  const held = `the present waits ${figure(median(took.map(({ heldMs }) => heldMs)), "ms")}`;
  const ours = `${figure(median(times), "ms")}, at worst ${figure(Math.max(...times), "ms")}`;
  return { work, ours, against: "", result: `${held}; ${memory}`, target };
}

async function after(world: object, live: (object: FastObject) => Promise<void>): Promise<FastObject> {
  const object = await objectWith(world);
  await live(object);
  return object;
}

export const measureHistory = async (): Promise<Row[]> => [
  await readsOf(
    "A moment of the last day of a town of 200",
    await after(town(200), (it) => it.wait(24 * HOUR_MS)),
    "1 s",
  ),
  await readsOf(
    "The same, after an hour with 10 moving players",
    await after(town(200), (it) => play(it, HOUR_MS)),
    "1 s",
  ),
  await readsOf(
    "The same, after an hour with sight",
    await after(withSight(town(200)), (it) => it.wait(HOUR_MS)),
    "1 s",
  ),
  await readsOf("A moment of the last hour of a town of 2,000", await after(town(2_000), (it) => it.wait(HOUR_MS))),
];
