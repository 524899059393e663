// The real Worker and the real scene object, with a side door at /rig for what a test cannot wait for or cause.
import { DurableObject } from "cloudflare:workers";
import { createApp } from "../../../workers/http/app.ts";
import { platformOf } from "../../../workers/objects/platform.ts";
import { SceneObject as RealSceneObject } from "../../../workers/objects/scene-object.ts";
import { SceneStore } from "../../../workers/storage/scene-store.ts";
import { Rig } from "./rig.ts";

export { DirectoryObject } from "../../../workers/objects/directory-object.ts";

/** By object id, so that they outlive an eviction. */
const rigs = new Map<string, Rig>();

export class SceneObject extends DurableObject {
  #rig: Rig;
  #real;

  constructor(ctx, env) {
    super(ctx, env);
    this.#rig = rigs.get(String(ctx.id)) ?? new Rig();
    rigs.set(String(ctx.id), this.#rig);
    this.hibernate();
  }

  ask(request) {
    return this.#rig.settings.ignores === request.ask.type ? { ok: true } : this.#real.ask(request);
  }

  askWithStreams(request, streams) {
    return this.#real.askWithStreams(request, streams);
  }

  fetch(request) {
    return this.#real.fetch(request);
  }

  alarm() {
    return this.#real.alarm();
  }

  webSocketMessage(ws, data) {
    this.#rig.messages++;
    return this.#real.webSocketMessage(ws, data);
  }

  webSocketClose(ws) {
    return this.#real.webSocketClose(ws);
  }

  webSocketError(ws) {
    return this.#real.webSocketError(ws);
  }

  /** Loses memory and keeps sockets. */
  hibernate() {
    const rig = this.#rig;
    const env = { ...this.env, ...rig.settings.env };
    const bundledWorld = () => rig.settings.bundled && { json: rig.settings.bundled, source: rig.settings.bundled };
    this.#real = new RealSceneObject(
      this.ctx,
      env,
      { bundledWorld },
      rig.fit(platformOf(this.ctx, env), this.ctx, env),
    );
  }

  evict() {
    this.ctx.abort("evicted by a test");
  }

  set(settings) {
    Object.assign(this.#rig.settings, settings);
  }

  /** Moves the hand-wound clock on, with each timer and alarm at its time. An idle object hibernates. */
  wait(ms) {
    return this.waitUntil(this.#rig.settings.now + ms);
  }

  /** Delivers again, last first, every request that it has ever made of another object. */
  async repeatCalls() {
    for (const request of this.#rig.sent.toReversed()) await this.env.SCENES.getByName(request.scene).ask(request);
  }

  async waitUntil(time) {
    await this.#rig.waitUntil(
      time,
      () => this.alarm(),
      () => this.hibernate(),
    );
  }

  /** What is stored, read without waking the scene. */
  async peek() {
    const { sql } = this.ctx.storage;
    const tables = sql.exec("SELECT name FROM sqlite_master WHERE name NOT LIKE '\\_%' ESCAPE '\\'").toArray();
    const store = new SceneStore(platformOf(this.ctx, this.env).rows);
    const stored = tables.length > 0 && store.records.get(0)?.includes('"version":1') ? store.read() : undefined;
    const { logs, rowsWritten, timers, messages, alarmAt, settings, sent } = this.#rig;
    return {
      isEmpty: tables.length === 0,
      databaseSize: sql.databaseSize,
      alarmAt: settings.now === undefined ? await this.ctx.storage.getAlarm() : alarmAt,
      now: settings.now,
      hasTimer: timers.size > 0,
      sockets: this.ctx.getWebSockets().filter((ws) => ws.readyState === WebSocket.OPEN).length,
      events: stored?.checkpoint.events,
      calls: sent.map(({ ask }) => ask.type),
      journal: stored?.journal.length,
      ...{ logs, rowsWritten, messages },
    };
  }

  stampVersion(version) {
    const { records } = new SceneStore(platformOf(this.ctx, this.env).rows);
    records.put(0, JSON.stringify({ ...records.getJson(0), version }));
    this.hibernate();
  }
}

const app = createApp();

export default {
  async fetch(request, env, ctx) {
    const [, door, scene, method] = new URL(request.url).pathname.split("/");
    if (door !== "rig")
      return app.fetch(request, { ...env, ...JSON.parse(request.headers.get("Rig-Env") ?? "{}") }, ctx);
    const call = env.SCENES.getByName(decodeURIComponent(scene))[method](...(await request.json()));
    const mayAbort = method === "evict" || method === "waitUntil";
    return Response.json((await (mayAbort ? call.catch(() => "aborted") : call)) ?? null);
  },
};
