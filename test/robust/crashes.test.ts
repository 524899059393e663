import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { bundle } from "../../scripts/local-server.ts";
import { times } from "./support/worlds.ts";

/** `KILLS=20` is the full run. */
const KILLS = Number(process.env.KILLS ?? 2);
const WRITERS = 6;
const KEY = "a key for the crash test";
const SERVER = fileURLToPath(new URL("support/killable-server.ts", import.meta.url));

/** The crowd's checkpoint is too large to be every commit, so its writes go to the journal. */
const SCENES = { small: 0, journaled: 1_500 };

/** Each writer has a clerk, who counts the notes that it is sent and adds up their numbers. */
const worldWith = (walkers) => ({
  blackboard: { notes: 0, sum: 0 },
  behaviours: { stroll: { priority: 1, steps: [{ goTo: ["random() * 99", "random() * 99"] }] } },
  archetypes: {
    clerk: { on: { note: [{ set: { notes: "notes + 1", sum: "sum + signal.n" } }] } },
    walker: { behaviours: ["stroll"] },
  },
  agents: [
    { id: "clerk", archetype: "clerk", count: WRITERS },
    { id: "walker", archetype: "walker", count: walkers },
  ],
});

async function start(bundleFile: string, stateDir: string) {
  const child = fork(SERVER, [bundleFile, stateDir, KEY], { detached: true, execArgv: ["--import", "tsx"] });
  const exited = once(child, "exit");
  const kill = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const [url] = await Promise.race([once(child, "message"), exited.then(() => Promise.reject(new Error("no server")))]);
  async function call(method, path, body?, headers = {}) {
    const init = { method, body: JSON.stringify(body), headers: { Authorization: `Bearer ${KEY}`, ...headers } };
    const response = await fetch(`${url}/v1/scenes/${path}`, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }
  return { call, kill };
}

/** Sends notes numbered 1, 2, 3 and so on, each once the last is answered. */
class Writer {
  answered = 0;

  constructor(
    readonly scene: string,
    readonly clerk: string,
  ) {}

  async write({ call }): Promise<void> {
    const n = this.answered + 1;
    const key = { "Idempotency-Key": `${this.clerk}-${n}` };
    await call("POST", `${this.scene}/agents/${this.clerk}/signals`, { name: "note", data: { n } }, key);
    this.answered = n;
  }

  async books({ call }) {
    // A signal is delivered on the next tick.
    await call("POST", `${this.scene}/advance`, { seconds: 0.1 });
    return (await call("GET", `${this.scene}/agents/${this.clerk}`)).blackboard;
  }
}

/** Kills the server once every writer has had a few answers, while they are all still writing. */
async function writeUntilKilled(server, writers: Writer[], round: number): Promise<void> {
  const goals = writers.map(({ answered }) => answered + 3 + ((round * 7) % 23));
  let killed: Promise<void> | undefined;
  const keepWriting = async (writer: Writer) => {
    while (!killed) {
      await writer.write(server).catch((error) => killed ?? Promise.reject(error));
      if (writers.every(({ answered }, i) => answered >= goals[i])) killed ??= server.kill();
    }
  };
  await Promise.all(writers.map(keepWriting));
  await killed;
}

test("SIGKILL under concurrent writers loses no answered write, and repeats none", {
  timeout: KILLS * 90_000,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), "townsfolk-crashes-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const files = [join(folder, "worker.js"), join(folder, "state")] as const;
  writeFileSync(files[0], await bundle());
  let server = await start(...files);
  for (const [scene, walkers] of Object.entries(SCENES)) await server.call("PUT", scene, worldWith(walkers));
  const writers = Object.keys(SCENES).flatMap((scene) => times(WRITERS, (i) => new Writer(scene, `clerk${i + 1}`)));
  let storedUnheard = 0;

  for (let round = 0; round < KILLS; round++) {
    await writeUntilKilled(server, writers, round);
    server = await start(...files);
    for (const writer of writers) {
      const unheard = (await writer.books(server)).notes - writer.answered;
      expect([0, 1], `${writer.scene}, after kill ${round + 1}`).toContain(unheard);
      storedUnheard += unheard;

      await writer.write(server);
      const n = writer.answered;
      expect(await writer.books(server)).toMatchObject({ notes: n, sum: (n * (n + 1)) / 2 });
    }
  }
  const answered = writers.reduce((sum, writer) => sum + writer.answered, 0);
  if (process.env.KILLS) console.log({ kills: KILLS, answered, storedUnheard });
});
