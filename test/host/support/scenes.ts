import { randomUUID } from "node:crypto";
import { expect, inject, onTestFinished, vi } from "vitest";

export const { url, key } = inject("host") as { url: string; key: string };

export const until = <T>(condition: () => T | Promise<T>) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });

export async function call(method, path, body?, { as = key, ...headers }: Record<string, string> = {}) {
  const isRaw =
    body === undefined || typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
  const response = await fetch(url + path, {
    method,
    // workerd closes an idle connection after 5 s, which would race with its reuse.
    headers: { Connection: "close", ...(as && { Authorization: `Bearer ${as}` }), ...headers },
    body: isRaw ? body : JSON.stringify(body),
    duplex: "half",
    redirect: "manual",
  });
  const text = await response.text();
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
}

/** A scene id of this test's own, with nothing in it yet. */
export function emptyScene(id = `t-${randomUUID()}`) {
  const base = id.startsWith("@") ? `/v1/agents/${id.slice(1)}` : `/v1/scenes/${id}`;
  const send = (method, path = "", body?, headers?) => call(method, base + path, body, headers);
  const rig = async (method, ...args) => (await call("POST", `/rig/${id}/${method}`, args)).body;

  async function ok(method, path = "", body?, headers?) {
    const answer = await send(method, path, body, headers);
    expect(answer.status, `${method} ${path}: ${JSON.stringify(answer.body)}`).toBeLessThan(300);
    return answer.body;
  }

  async function token(grant) {
    const answer = await call("POST", "/v1/tokens", { scene: id, ...grant });
    expect(answer.status, JSON.stringify(answer.body)).toBe(200);
    return answer.body.token as string;
  }

  // A scene left running would go on taking the machine's time.
  onTestFinished(async () => void (await send("DELETE", "?force=true")));
  return {
    ...{ id, base, send, ok, rig, token },
    get: (path = "", headers?) => ok("GET", path, undefined, headers),
    advance: (seconds) => ok("POST", "/advance", { seconds }),
    events: async () => (await ok("GET", "/events?limit=2000")).events,
    offer: (agent, offer, headers?) => ok("POST", `/agents/${agent}/interrupts`, offer, headers),
    peek: () => rig("peek"),
    wait: (seconds) => rig("wait", seconds * 1000),
  };
}
export type TestScene = ReturnType<typeof emptyScene>;

export async function sceneOf(world) {
  const scene = emptyScene();
  await scene.ok("PUT", "", world);
  return scene;
}

/** Its wall clock stands still but for `wait`. */
export async function woundSceneOf(world) {
  const scene = emptyScene();
  await scene.rig("set", { now: Date.now() });
  await scene.ok("PUT", "", world);
  return scene;
}

/** Everything that `GET` shows of a scene, its usage aside. */
export async function stateOf(scene: TestScene, headers?) {
  const paths = ["", "/agents?limit=20000", "/entities", "/events?limit=2000"];
  const [{ usage: _, ...view }, { agents }, { entities }, { events }] = await Promise.all(
    paths.map((path) => scene.get(path, headers)),
  );
  return { view, agents, entities, events };
}
