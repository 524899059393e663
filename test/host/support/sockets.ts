import { once } from "node:events";
import { onTestFinished } from "vitest";
import WebSocket from "ws";
import { Expander } from "../../../src/client/live/expander.ts";
import { facingAt, levelAt, placeAt } from "../../../src/core/anchors.ts";
import { mapValues } from "../../../src/core/value.ts";
import { key, until, url } from "./scenes.ts";

const byId = (a, b) => (a.id < b.id ? -1 : 1);
export const sorted = (records) => [...records].sort(byId);

/** A client that does only what docs/protocol.md says. */
export class Watcher {
  readonly messages = [];
  readonly events = [];
  readonly closed: Promise<number>;
  readonly ws: WebSocket;
  answersProbes = true;
  bytes = 0;
  /** The latest snapshot or frame. */
  last;
  #scene;
  #records;
  #ids = 0;

  constructor(base, { as = key, query = "", origin = undefined, headers = {}, bare = false, compact = false } = {}) {
    const protocols = bare ? [as] : ["townsfolk.v1", ...(as ? [`bearer.${encodeURIComponent(as)}`] : [])];
    if (compact) protocols.unshift("townsfolk.v2");
    const expander = compact && new Expander();
    // After its closing frame, workerd may hold the connection for ten seconds more.
    const options = { origin, headers, closeTimeout: 100 };
    this.ws = new WebSocket(`${url.replace("http", "ws")}${base}/live?${query}`, protocols, options);
    this.closed = new Promise((resolve) => this.ws.on("close", resolve));
    this.ws.on("error", () => {}).setMaxListeners(0);
    this.ws.on("message", (data) => {
      this.bytes += data.length;
      const message = JSON.parse(String(data));
      this.#take(expander && ["snapshot", "frame"].includes(message.type) ? expander.expand(message) : message);
    });
    onTestFinished(() => this.ws.terminate());
  }

  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  send(message) {
    this.ws.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  command(command, more = {}) {
    const id = ++this.#ids;
    this.send({ type: "command", id, command, ...more });
    return this.#next((message) => message.id === id);
  }

  /** Once it resolves, all that was sent either way before it has been handled. */
  async flush() {
    await this.command({ type: "leaveQueue", entity: "nothing", customer: "nobody" });
  }

  /** The scene as `GET` would give it. */
  get copy() {
    const { tick, t } = this.last;
    const seconds = this.#scene.clock.tick;
    const agents = [...this.#records.agents.values()].map(({ walk, levels, ...agent }) => ({
      ...agent,
      ...(walk && { at: placeAt(walk, tick, seconds), facing: facingAt(walk, tick, seconds) }),
      needs: mapValues(levels, (level) => levelAt(level, tick)),
    }));
    const [entities, orders] = [this.#records.entities.values(), this.#records.orders.values()].map(sorted);
    return { view: { ...this.#scene, t }, agents: sorted(agents), entities, orders };
  }

  #next(matches) {
    return new Promise<Record<string, never>>((resolve, reject) => {
      const look = () => {
        if (!matches(this.messages.at(-1))) return;
        this.ws.off("message", look);
        resolve(this.messages.at(-1));
      };
      this.ws.on("message", look);
      this.closed.then((code) => reject(new Error(`closed with ${code}`)));
    });
  }

  #take(message) {
    this.messages.push(message);
    if (message.type === "probe" && this.answersProbes) this.send(message);
    if (message.type !== "snapshot" && message.type !== "frame") return;
    this.last = message;
    this.events.push(...(message.events ?? []));
    if (message.type === "snapshot") {
      this.#scene = message.scene;
      const { agents, entities, orders } = message;
      this.#records = mapValues({ agents, entities, orders }, (list) => new Map(list.map((r) => [r.id, r])));
      return;
    }
    this.#scene = { ...this.#scene, ...message.scene };
    for (const [name, records] of Object.entries(this.#records)) {
      const { remove = [], put = [], patch = [] } = message[name] ?? {};
      for (const id of remove) records.delete(id);
      for (const record of put) records.set(record.id, record);
      for (const fields of patch) {
        const held = records.get(fields.id);
        records.set(fields.id, { ...held, ...fields, blackboard: { ...held.blackboard, ...fields.blackboard } });
      }
    }
  }
}

export async function watch(scene, options?) {
  const watcher = new Watcher(scene.base, options);
  await until(() => watcher.last || watcher.ws.readyState === WebSocket.CLOSED);
  if (!watcher.last) throw new Error(`the socket was refused: ${JSON.stringify(watcher.messages)}`);
  return watcher;
}

/** For a running scene on a hand-wound clock, where a socket's snapshot waits for the next tick. */
export async function watchTogether(scene, options) {
  const watchers = options.map((each) => new Watcher(scene.base, each));
  await Promise.all(watchers.map(({ ws }) => once(ws, "open")));
  await scene.wait(0.3);
  await until(() => watchers.every(({ last }) => last));
  return watchers;
}
