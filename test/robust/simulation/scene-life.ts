import assert from "node:assert/strict";
import { clientKeyFor } from "../../../workers/core/idempotency.ts";
import { checkEvents, checkHoldings } from "../../properties/invariants.ts";
import { commanding, plain, putting, reading } from "../support/asks.ts";
import { Cloud } from "./cloud.ts";
import { RELEASES, withBooks } from "./histories.ts";
import { Memories } from "./memories.ts";
import { Model } from "./model.ts";
import { Watcher } from "./watcher.ts";

const scene = "town";
/** A wait or a jump is cut down to this much scene time, to keep a run short. */
const LONGEST_SECONDS = 12;
/** Longer than the host waits for a player who has no socket. */
const PLAYER_GRACE_MS = 31_000;

const read = (of) => ({ scene, ask: reading(of) });

/** Plays a history against the real host, and holds the scene to a model at every turn. */
export class SceneLife {
  readonly cloud = new Cloud(RELEASES[0]);
  readonly #object = this.cloud.object(scene);
  readonly #watcher = new Watcher(scene, this.#object);
  readonly #memories = new Memories(this.cloud, scene);
  readonly #history;
  /** The first answer to each change that was stored, whether or not anyone heard it. */
  readonly #answers = new Map();
  #model: Model;
  #clock = { paused: false, speed: 1 };
  #changes = 0;
  #lastSave;
  /** After a rollback, or once another release has replayed the journal, the model no longer knows what the earlier events were. */
  #isPastKnown = true;
  #alarmLostBy: number | undefined;

  constructor(history) {
    this.#history = history;
  }

  async play(): Promise<void> {
    const { document, speed, steps } = this.#history;
    const [{ answer }] = await this.cloud.send([{ scene, ask: putting(withBooks(document, this.#history)) }]);
    assert.ok(answer.ok, answer.detail);
    this.#model = Model.storedIn(this.#object.rows, this.cloud.extensions);
    this.#lastSave = plain(this.#model.scene.save());
    await this.send({ changes: [{ clock: { speed } }], by: "client" });
    for (let n = 0; n < 3; n++) await this.send({ changes: [{ books: "visit", guest: "gil" }], by: "client" });
    for (const step of steps) {
      this.#object.fault = step.fault && { ...step.fault };
      await this[step.do](step);
      await this.cloud.wait(0);
      this.#object.fault = undefined;
      assert.equal(this.#watcher.complaint, undefined);
      assert.doesNotMatch(this.cloud.logs.join("\n"), /on replay/, "the same code replayed its journal differently");
    }
    await this.#windDown();
  }

  /** Sends changes together, and again under the same keys until each has an answer, as a client or a Worker does. */
  async send({ changes, by }): Promise<void> {
    let waiting = changes.map((change) => {
      const [key, ask] = [`change${++this.#changes}`, this.#askOf(change)];
      return { scene, ask, once: by === "client" ? clientKeyFor(key, ask, undefined) : { by, key, isRetry: false } };
    });
    for (let tries = 0; waiting.length > 0; tries++) {
      assert.ok(tries < 3, "a change still fails, with no fault left to explain it");
      const [before, ...outcomes] = await this.cloud.send([read("scene"), ...waiting]);
      if (before.answer?.ok) this.#follow(JSON.parse(before.answer.body).t, waiting, outcomes);
      waiting = waiting
        .filter((_, i) => !outcomes[i].isHeard || outcomes[i].answer.status === 500)
        .map((request) => (by === "worker" ? { ...request, once: { ...request.once, isRetry: true } } : request));
    }
  }

  async repeat({ which }): Promise<void> {
    const keyed = [...this.#answers.values()].filter(({ request }) => request.once.by === "client");
    const { request, answer } = keyed[which % keyed.length];
    assert.deepEqual(plain((await this.cloud.send([request]))[0].answer), plain(answer));
  }

  async wait({ ms, alarms }): Promise<void> {
    const lost = this.cloud.counts.lostAlarm;
    await this.cloud.wait(this.#shortened(ms), alarms);
    if (this.cloud.counts.lostAlarm !== lost) this.#alarmLostBy = this.cloud.now;
  }

  jump({ ms, direction }): void {
    this.cloud.now += direction * this.#shortened(ms);
  }

  evict(): void {
    this.#object.stop();
  }

  /** Watched, it moves to a machine whose clock is behind, and so has sent events that it has yet to run again. */
  async migrate({ ms }): Promise<void> {
    this.#watcher.open();
    await this.wait({ ms, alarms: "rung" });
    this.evict();
    this.jump({ ms, direction: -1 });
    this.#watcher.open();
  }

  hibernate(): void {
    this.#object.hibernate();
  }

  ringAgain(): void {
    void this.#object.ring();
  }

  watch({ open }): void {
    if (open) this.#watcher.open();
    else this.#watcher.close();
  }

  receiver({ is }): void {
    this.cloud.receiver = is;
  }

  /** The journal is replayed by other code. What the agents did may change, but not what was written. */
  async deploy(): Promise<void> {
    const { cloud } = this;
    const booksOf = (model: Model) => {
      const later = model.at(model.scene.t + 1).scene;
      return [
        later.agent("clerk").blackboard.total,
        later.entity("ledger").blackboard,
        later.save().agents.find(({ id }) => id === "clerk").relations,
      ];
    };
    const books = booksOf(this.#model);
    this.#object.stop();
    this.#memories.noteDeploy(this.#model.scene.t);
    cloud.extensions = RELEASES.find((release) => release !== cloud.extensions);
    await cloud.send([read("scene")]);
    this.#model = Model.storedIn(this.#object.rows, cloud.extensions);
    this.#isPastKnown = false;
    cloud.count(cloud.logs.splice(0).some((line) => line.includes("on replay")) ? "differentReplay" : "sameReplay");
    assert.deepEqual(booksOf(this.#model), books);
    await this.look();
  }

  async recall({ which }): Promise<void> {
    const t = this.#memories.pick(which, (await this.look()).scene.t);
    await this.#memories.check(t, t);
  }

  /** Sent again under one key until it is answered. */
  async rollBack({ which, strike }): Promise<void> {
    const { cloud } = this;
    const { scene: before } = await this.look();
    const ask = { type: "rollback", to: this.#memories.pick(which, before.t) };
    const once = clientKeyFor(`change${++this.#changes}`, ask, undefined);
    this.#object.fault = strike && { ...strike };
    let answer = await cloud.call(scene, ask, once);
    for (let tries = 0; answer.status !== 200; tries++) {
      assert.ok(tries < 3, answer.detail);
      answer = await cloud.call(scene, ask, once);
    }
    this.#object.fault = undefined;
    this.#object.stop();
    await cloud.send([read("scene")]);
    this.#model = Model.storedIn(this.#object.rows, cloud.extensions);
    this.#isPastKnown = false;
    assert.equal(this.#model.scene.t, ask.to);
    if (!answer.body.replayDiffers) await this.#memories.check(ask.to);
    this.#memories.forgetFrom(ask.to);
    cloud.count("rollback");
    // The host would soon remove the players who had left, and the model would not hear of that.
    const returned = this.#model.scene.entities().filter(({ id, player }) => player && !before.has(id));
    const changes = returned.map(({ id }) => ({ command: { type: "removeEntity", entity: id } }));
    if (changes.length === 0) return;
    await this.send({ changes, by: "client" });
    await cloud.wait(PLAYER_GRACE_MS);
    await this.look();
  }

  async look(): Promise<Model> {
    const parts = ["agents", "entities", "orders", "interrupts", "events", "save"];
    const answers = (await this.cloud.send(["scene", ...parts].map(read))).map(({ answer }) => answer);
    for (const answer of answers) assert.ok(answer.ok, answer.detail);
    const [view, ...bodies] = answers.map(({ body }) => JSON.parse(body));
    const model = this.#model.at(view.t);
    const readings = plain(model.readings);
    for (const [i, part] of parts.entries()) assert.deepEqual(bodies[i], readings[part]);
    assert.deepEqual({ paused: view.clock.paused, speed: view.clock.speed }, this.#clock);
    assert.ok(view.interrupts.active <= view.interrupts.maxConcurrent || this.#history.steps.some(editsTheCap));
    checkHoldings(model.scene);
    if (this.#isPastKnown) checkEvents(model.scene, model.events);
    this.#lastSave = readings.save;
    this.#memories.note(model);
    this.#checkAlarm(model);
    return model;
  }

  #askOf({ command, books, guest, advance, clock, edit }) {
    const { scene: now } = this.#model;
    const amount = this.#changes;
    if (advance) return { type: "advance", seconds: advance };
    if (clock) return { type: "patchScene", change: { clock } };
    if (edit) return putting({ ...now.world.document, [edit]: this.#history.other[edit] });
    const commands = {
      visit: guest && this.#nextInVisit(guest, amount),
      forget: { type: "forgetPlayer", player: guest },
      tally: { type: "signal", agent: "clerk", body: { name: "tally", data: { amount } } },
      entry: { type: "patchEntity", entity: "ledger", body: { blackboard: { [`entry${amount}`]: amount } } },
    };
    const sent = command ?? commands[books] ?? { type: "loadSave", body: this.#lastSave };
    return commanding(sent.order ? { ...sent, order: now.orders()[0]?.id ?? sent.order } : sent);
  }

  /** A guest comes, is remembered by the clerk if it was not already, and goes. */
  #nextInVisit(guest: string, bond: number) {
    const { scene: now } = this.#model;
    const isKnown = now.save().agents.find(({ id }) => id === "clerk").relations?.[guest] !== undefined;
    if (!now.has(guest)) {
      if (isKnown) this.cloud.count("guestReturned");
      return { type: "putEntity", entity: guest, body: { at: [99, 99], player: true } };
    }
    if (isKnown) return { type: "removeEntity", entity: guest };
    return { type: "patchAgent", agent: "clerk", body: { relations: { [guest]: { bond } } } };
  }

  /** Gives the model what the host stored from one batch, and compares their answers. */
  #follow(t: number, requests, outcomes): void {
    const model = this.#model.at(t);
    for (const [i, request] of requests.entries()) {
      const { answer } = outcomes[i];
      const { ask, once } = request;
      // The Worker's own keys are kept only briefly, and it says so rather than risk a second effect.
      if (answer.status === 503 && once.isRetry) continue;
      if (this.#answers.has(once.key)) {
        assert.deepEqual(plain(answer), plain(this.#answers.get(once.key).answer));
        this.cloud.count("answeredAgain");
        continue;
      }
      const before = model.scene.t;
      const done = model.perform(ask);
      assert.equal(answer.ok, done !== undefined, `${JSON.stringify(ask).slice(0, 200)}: ${answer.detail}`);
      if (!done) continue;
      if (ask.command?.type.startsWith("offer")) assert.deepEqual(JSON.parse(answer.body), plain(done.result));
      Object.assign(this.#clock, ask.change?.clock);
      if (this.cloud.now > this.#alarmLostBy) this.#alarmLostBy = undefined;
      this.#answers.set(once.key, { request, answer });
      this.#model = model;
      this.#memories.forgetFrom(ask.command?.type === "forgetPlayer" ? 0 : Math.min(before, model.scene.t));
      this.#memories.note(model);
    }
  }

  /** A scene with something ahead of it has an alarm. One that the platform loses is set again by the next change. */
  #checkAlarm(model: Model): void {
    if (this.#history.mode === "manual" || this.#clock.paused || this.#alarmLostBy !== undefined) return;
    const isBusy = model.at(model.scene.t + 1).scene.seq > model.scene.seq;
    assert.ok(!isBusy || this.#object.alarmAt !== null, "the scene has work ahead and no alarm");
  }

  /** Paused and left alone, the scene posts all that it owes by alarm, and then costs nothing. */
  async #windDown(): Promise<void> {
    const { cloud } = this;
    for (const which of [0, 1, 2]) await this.recall({ which });
    this.#watcher.close();
    this.#object.stop();
    await this.send({ changes: [{ clock: { paused: true } }], by: "client" });
    this.#object.stop();
    cloud.receiver = "up";
    await cloud.wait(4 * 3_600_000);
    assert.deepEqual([this.#object.alarmAt, cloud.hasTimers(this.#object)], [null, false]);

    const { events } = await this.look();
    const posted = new Map();
    for (const { id, body } of cloud.posts) {
      assert.equal(body, posted.get(id) ?? body, `two posts share the id ${id}`);
      posted.set(id, body);
    }
    if (!this.#isPastKnown) return;
    const owed = events.filter(({ type }) => /^(interrupt\.(accepted|ended)|shift\.)/.test(type));
    assert.deepEqual(
      [...posted.values()].map((body) => JSON.parse(body).data),
      plain(owed),
    );
  }

  #shortened(ms: number): number {
    return this.#history.mode === "manual" ? ms : Math.min(ms, (1_000 * LONGEST_SECONDS) / this.#clock.speed);
  }
}

/** A lower cap ends no interrupt that has begun. */
const editsTheCap = ({ changes = [] }) => changes.some(({ edit }) => edit === "interrupts");
