import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Miniflare } from "miniflare";
import WebSocket from "ws";
import { WORKER } from "../../scripts/local-server.ts";
import { KEY, withWorker } from "../workerd.ts";

export const SCENE = "/v1/scenes/town";

/** A workerd that serves one scene, and the means to measure it. */
export class Server {
  constructor(
    readonly url: string,
    private readonly miniflare: Miniflare,
  ) {}

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    // A connection that is kept alive is dropped after a request that computes for over five seconds.
    const headers = { Authorization: `Bearer ${KEY}`, Connection: "close" };
    const answer = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const text = await answer.text();
    assert.ok(answer.ok, text);
    return JSON.parse(text);
  }

  /** The CPU time of the workerd process, with its sockets and compression, as Linux counts it. */
  get cpuSeconds(): number {
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");
    const stat = children
      .map((pid) => readFileSync(`/proc/${pid}/stat`, "utf8"))
      .find((text) => /\(workerd\)/.test(text));
    const [user, system] = (stat as string).split(" ").slice(13, 15);
    return (Number(user) + Number(system)) / 100;
  }

  /** The bytes of the Worker's heap and array buffers that stay after a collection. */
  async heapBytes(): Promise<number> {
    const inspector = await this.inspect();
    // A snapshot begins with a full collection.
    await inspector.send("HeapProfiler.takeHeapSnapshot");
    const usage = await inspector.send<{ usedSize: number; backingStorageSize: number }>("Runtime.getHeapUsage");
    inspector.close();
    return usage.usedSize + usage.backingStorageSize;
  }

  async inspect() {
    const socket = new WebSocket(new URL(`/core:user:${WORKER.name}`, await this.miniflare.getInspectorURL()));
    await once(socket, "open");
    const waiting: ((result: never) => void)[] = [];
    socket.on("message", (data) => {
      const { id, result } = JSON.parse(String(data));
      waiting[id]?.(result as never);
    });
    return {
      send: <T>(method: string, params = {}) =>
        new Promise<T>((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }))),
      close: () => socket.close(),
    };
  }
}

/** Serves a world for as long as `use` takes. `root` is the checkout whose Worker does it. */
export function withScene<T>(world: object, use: (server: Server) => Promise<T>, root?: string): Promise<T> {
  const main = root ? pathToFileURL(`${root}/workers/index.ts`) : new URL("../../workers/index.ts", import.meta.url);
  const serve = async (url: string, miniflare: Miniflare) => {
    const server = new Server(url, miniflare);
    await server.call("PUT", SCENE, world);
    return use(server);
  };
  return withWorker(main, serve, WORKER.durableObjects, { inspectorPort: 0 });
}
