import assert from "node:assert/strict";
import fc from "fast-check";
import { clientKeyFor } from "../../../workers/core/idempotency.ts";
import { HOST_LIMITS } from "../../../workers/core/limits.ts";
import { commanding, putting, reading, sentWorld } from "../support/asks.ts";
import { Cloud, PASSAGES } from "./cloud.ts";
import { fault, often, step } from "./histories.ts";

const { constantFrom: oneOf } = fc;

const HOME = "north";
const SCENES = [HOME, "south"];
const TRAVELLERS = ["ann", "bob"];
/** These stay where they are, and compete for the places under the home's cap. */
const [RESIDENT, ...LODGERS] = ["rex", "lea", "lou", "lyn"];
const CAP = 2;
const OBJECTS = [...SCENES, ...[...TRAVELLERS, ...LODGERS].map((agent) => `@${agent}`)];

const worldOf = (ids) => ({
  clock: { mode: "manual" },
  blackboard: { coins: 0 },
  relations: { bond: 0 },
  interrupts: { maxConcurrent: CAP, kinds: { Riot: { tier: "urgent" } } },
  reactions: [{ on: "Riot", steps: [{ play: "cower", for: 1 }] }],
  archetypes: { folk: {} },
  agents: ids.map((id) => ({ id, archetype: "folk" })),
});

const traveller = oneOf(...TRAVELLERS);
const rival = oneOf(RESIDENT, ...LODGERS);
const place = oneOf(...SCENES, ...TRAVELLERS.map((agent) => `@${agent}`));
const object = oneOf(...OBJECTS);

export const regionHistory = fc.array(
  fc.oneof(
    often(4, step("travel", { agent: traveller, to: oneOf(...SCENES, "@own", "nowhere") })),
    often(3, step("pay", { agent: traveller })),
    often(4, step("offer", { agent: rival })),
    often(2, step("calm", { agent: rival })),
    often(4, step("wait", { ms: oneOf(100, 3_000, 25_000, 90_000), alarms: oneOf("rung", "rung", "held") })),
    often(4, step("arm", { object, fault })),
    often(4, step("spoil", { passages: fc.array(oneOf(...PASSAGES), { maxLength: 4 }) })),
    step("sever", { ms: oneOf(30_000, 65_000, 200_000) }),
    often(2, step("evict", { object })),
    often(2, step("look")),
    often(2, step("save", { scene: place })),
    often(3, step("load", { scene: place })),
    step("raze"),
  ),
  { maxLength: 50, size: "max" },
);

/** Plays a history against several real hosts that call each other over a network that cannot be trusted. */
export class RegionLife {
  readonly cloud = new Cloud();
  readonly #coins = Object.fromEntries(TRAVELLERS.map((agent) => [agent, 0]));
  readonly #saves = new Map();
  /** Where each traveller was last sent. */
  readonly #destinations = {};
  /** The travellers who may have been in a scene when it was deleted. */
  readonly #mayBeGone = new Set();
  #changes = 0;

  constructor(readonly steps) {}

  async play(): Promise<void> {
    const { cloud } = this;
    await this.#insist(HOME, putting(worldOf([RESIDENT, ...TRAVELLERS])));
    await this.#insist("south", putting(worldOf([])));
    await this.#meetAndPart("pat");
    for (const scene of SCENES) await this.save({ scene });
    for (const id of LODGERS) {
      const ask = { type: "putOwnAgent", world: sentWorld(worldOf([])), agent: { archetype: "folk" }, home: HOME };
      assert.equal((await this.#insist(`@${id}`, ask)).status, 200);
    }
    for (const step of this.steps) await this[step.do](step);

    for (const agent of [RESIDENT, ...LODGERS]) await this.calm({ agent });
    await cloud.wait(4 * 3_600_000);
    assert.ok(cloud.deepestCall <= HOST_LIMITS.callDepth + 1, `a chain of calls was ${cloud.deepestCall} deep`);
    for (const id of OBJECTS) assert.equal(cloud.object(id).alarmAt, null, `${id} still has an alarm`);
    assert.equal((await this.#insist(HOME, reading("scene"))).body.interrupts.active, 0, "a lease has leaked");
    for (const agent of TRAVELLERS) {
      const copies = (await this.#copiesOf(agent)).map(({ paused, blackboard }) => [paused, blackboard.coins]);
      if (this.#mayBeGone.has(agent)) assert.ok(copies.length <= 1, `${agent} has been doubled`);
      else assert.deepEqual(copies, [[false, this.#coins[agent]]]);
      for (const { scene } of await this.#copiesOf(agent)) {
        const { agents } = (await this.#insist(scene, reading("save"))).body;
        assert.deepEqual(agents.find(({ id }) => id === agent).relations, { pat: { bond: 1 } });
      }
    }
  }

  /** The travellers get to know a player, who never comes back, so their relations go from storage to storage. */
  async #meetAndPart(player: string): Promise<void> {
    const relations = { [player]: { bond: 1 } };
    for (const command of [
      { type: "putEntity", entity: player, body: { at: [0, 0], player: true } },
      ...TRAVELLERS.map((agent) => ({ type: "patchAgent", agent, body: { relations } })),
      { type: "removeEntity", entity: player },
    ])
      await this.#insist(HOME, commanding(command));
  }

  async travel({ agent, to }): Promise<void> {
    const { scene } = (await this.#copiesOf(agent)).at(-1) ?? { scene: HOME };
    const { status } = await this.#insist(scene, commanding({ type: "travel", agent, body: { to } }));
    if (status !== 200) return;
    this.#destinations[agent] = to;
    this.cloud.count("journey");
  }

  async save({ scene }): Promise<void> {
    this.#saves.set(scene, (await this.#insist(scene, reading("save"))).body);
  }

  async load({ scene }): Promise<void> {
    const save = this.#saves.get(scene);
    if (!save) return;
    const { kept, leftOut } = (await this.#insist(scene, commanding({ type: "loadSave", body: save }))).body.travellers;
    if (kept.length > 0) this.cloud.count("kept");
    if (leftOut.length > 0) this.cloud.count("leftOut");
    for (const { id, blackboard } of save.agents) {
      if (![...kept, ...leftOut].includes(id)) this.#coins[id] = blackboard.coins;
    }
  }

  /** Deletes the south and builds it again. Only those who live there, or may end up there, can go with it. */
  async raze(): Promise<void> {
    for (const agent of TRAVELLERS) {
      if (["south", "nowhere"].includes(this.#destinations[agent])) this.#mayBeGone.add(agent);
    }
    if ((await this.#insist("south", { type: "delete" })).status !== 200) return this.cloud.count("deletionRefused");
    this.cloud.count("deletion");
    this.#saves.delete("south");
    await this.#insist("south", putting(worldOf([])));
  }

  /** Every place is asked, since a frozen copy must refuse what it could not pass on. */
  async pay({ agent }): Promise<void> {
    for (const scene of [...SCENES, `@${agent}`]) {
      const coins = this.#changes;
      const ask = commanding({ type: "patchAgent", agent, body: { blackboard: { coins } } });
      if ((await this.#insist(scene, ask)).status === 200) this.#coins[agent] = coins;
    }
  }

  async offer({ agent }): Promise<void> {
    const ask = commanding({ type: "offer", agent, body: { kind: "Riot" } });
    const { body } = await this.#insist(this.#placeOf(agent), ask);
    if (body) this.cloud.count(body.reason ?? "accepted");
    if (body?.accepted) await this.#checkCap();
  }

  async calm({ agent }): Promise<void> {
    await this.#insist(this.#placeOf(agent), commanding({ type: "cancelInterrupt", agent }));
  }

  wait({ ms, alarms }): Promise<void> {
    return this.cloud.wait(ms, alarms);
  }

  arm({ object, fault }): void {
    this.cloud.object(object).fault = fault && { ...fault };
  }

  spoil({ passages }): void {
    this.cloud.passages = [...passages];
  }

  /** No call gets through for a while, and then everyone is made an offer. */
  async sever({ ms }): Promise<void> {
    this.cloud.passages = Array(1_000).fill("lostOnTheWay");
    await this.cloud.wait(ms);
    this.cloud.passages = [];
    for (const agent of [RESIDENT, ...LODGERS]) await this.offer({ agent });
  }

  evict({ object }): void {
    this.cloud.object(object).stop();
  }

  async look(): Promise<void> {
    await this.#checkCap();
    for (const agent of TRAVELLERS) {
      const copies = await this.#copiesOf(agent);
      assert.ok(copies.filter(({ paused }) => !paused).length <= 1, `${agent} is free in two places`);
    }
  }

  async #checkCap(): Promise<void> {
    let holders = 0;
    for (const id of [RESIDENT, ...LODGERS]) {
      if ((await this.#insist(this.#placeOf(id), reading("agent", { id }))).body.interrupt) holders++;
    }
    assert.ok(holders <= CAP, `${holders} agents hold an interrupt`);
  }

  #placeOf(agent: string): string {
    return agent === RESIDENT ? HOME : `@${agent}`;
  }

  /** Reading an object may set a journey going, so it reads them all until two rounds agree. */
  async #copiesOf(id: string, last?: string) {
    const copies = [];
    for (const scene of [...SCENES, `@${id}`]) {
      const { body } = await this.#insist(scene, reading("agent", { id }));
      if (body) copies.push({ scene, ...body });
    }
    return JSON.stringify(copies) === last ? copies : this.#copiesOf(id, JSON.stringify(copies));
  }

  /** Asks under one key until the answer is not lost to a fault. */
  async #insist(scene: string, ask) {
    const once = ask.type === "read" ? undefined : clientKeyFor(`change${++this.#changes}`, ask, undefined);
    for (let tries = 0; tries < 3; tries++) {
      const answer = await this.cloud.call(scene, ask, once);
      if (answer.status !== 0 && answer.status !== 500) return answer;
    }
    assert.fail("a request still fails, with no fault left to explain it");
  }
}
