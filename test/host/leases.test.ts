import { expect, test } from "vitest";
import { FAULTS } from "./support/faults.ts";
import { insist, region } from "./support/region.ts";
import { until } from "./support/scenes.ts";
import { watch } from "./support/sockets.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const RIOT = { kind: "Riot" };
const capped = (maxConcurrent, world = yard()) =>
  manual({ ...world, interrupts: { ...world.interrupts, maxConcurrent } });
const lasting = (seconds) => yard({ reactions: [{ on: "Riot", steps: [{ play: "cower", for: seconds }] }] });
const taken = async (home) => (await home.get()).interrupts.active;
const offer = async (own) => (await insist(own, "POST", "/interrupts", RIOT)).body;
const holds = async (own) => (await own.get()).interrupt !== null;

async function oneAtHome(world = manual(yard())) {
  const objects = region();
  const home = await objects.scene(capped(1));
  return { ...objects, home, own: await objects.ownAgent(world, home) };
}

test("residents and agents of their own, all offered at once, fill the cap and never pass it", async () => {
  const { scene, ownAgent } = region();
  const home = await scene(capped(5, crowd(4)));
  const owns = await Promise.all(Array.from({ length: 8 }, () => ownAgent(manual(yard()), home)));
  const results = await Promise.all([
    ...owns.flatMap((own) => [offer(own), offer(own)]),
    ...[1, 2, 3, 4].map((i) => home.offer(`p${i}`, RIOT)),
  ]);
  expect(results.filter(({ accepted }) => accepted)).toHaveLength(5);
  expect(results.map(({ reason }) => reason)).toContain("GlobalCapReached");
  expect(await taken(home)).toBe(5);
});

test("a lease keeps a resident out, across evictions, until the interrupt ends", async () => {
  const { home, own, wait } = await oneAtHome();
  expect(await offer(own)).toMatchObject({ accepted: true });
  await Promise.all([home.rig("evict"), own.rig("evict")]);
  expect(await home.offer("mara", RIOT)).toMatchObject({ reason: "GlobalCapReached" });
  await own.advance(10);
  await wait();
  expect(await home.offer("mara", RIOT)).toMatchObject({ accepted: true });
  expect(await offer(own)).toMatchObject({ reason: "GlobalCapReached" });
});

test("an agent that would decline anyway, or has no home, calls nobody", async () => {
  const { own, ownAgent } = await oneAtHome();
  await own.ok("PUT", "/pause");
  expect(await offer(own)).toMatchObject({ reason: "Paused" });
  expect((await own.send("POST", "/interrupts", { kind: "Riott" })).status).toBe(422);
  const homeless = await ownAgent(manual(yard()));
  expect(await offer(homeless)).toMatchObject({ accepted: true });
  expect([(await own.peek()).calls, (await homeless.peek()).calls]).toEqual([[], []]);
});

test("an unwatched agent gives its place back soon after its interrupt ends", async () => {
  const { home, own, wait } = await oneAtHome(lasting(4));
  await offer(own);
  await wait(3);
  expect(await taken(home)).toBe(1);
  await wait(3);
  expect(await taken(home)).toBe(0);
});

test("a long interrupt renews its lease every 20 seconds", async () => {
  const { home, own, wait } = await oneAtHome(lasting(200));
  await offer(own);
  for (let i = 0; i < 9; i++) await wait(20);
  expect([await holds(own), await taken(home)]).toEqual([true, 1]);
  expect((await own.peek()).calls).toEqual(Array(10).fill("acquire"));
});

test("an agent that cannot renew cancels its interrupt before its lease runs out", async () => {
  const { home, own, wait } = await oneAtHome(lasting(200));
  await offer(own);
  await own.rig("set", { isCutOff: true });
  await wait(55);
  expect([await holds(own), await taken(home)]).toEqual([false, 1]);
  await wait(5);
  expect(await taken(home)).toBe(0);
});

test("however late its alarm, an interrupt runs no tick past its lease", async () => {
  const { own } = await oneAtHome(lasting(200));
  await offer(own);
  await own.rig("set", { now: (await own.peek()).now + 100_000 });
  expect((await own.get("/interrupts")).history).toMatchObject([{ outcome: "cancelled", ended: 50 }]);
});

test("a home that is lost or silent is 503, and one that does not exist is 409", async () => {
  const { home, own, wait } = await oneAtHome();
  await own.rig("set", { faults: ["the request is lost"] });
  const lost = await own.send("POST", "/interrupts", RIOT);
  expect([lost.status, lost.headers.get("Retry-After")]).toEqual([503, "1"]);
  await wait();

  await own.rig("set", { faults: ["the call hangs"] });
  const hanging = own.send("POST", "/interrupts", RIOT);
  await until(async () => (await own.peek()).hasTimer);
  expect(await holds(own)).toBe(false);
  await wait(10);
  expect((await hanging).status).toBe(503);

  await home.ok("DELETE");
  expect((await own.send("POST", "/interrupts", RIOT)).body).toMatchObject({
    status: 409,
    detail: expect.stringContaining(home.id),
  });
  expect((await own.get("/interrupts")).history).toEqual([]);
});

test("a token's offer on a socket takes a lease too", async () => {
  const { home, own } = await oneAtHome();
  const as = await own.token({ player: "ana", at: [0, 0], scopes: ["watch", "offer"], kinds: ["Riot"] });
  const ana = await watch(own, { as });
  expect((await ana.command({ type: "offer", agent: own.name, body: RIOT })).body).toMatchObject({ accepted: true });
  expect(await taken(home)).toBe(1);
});

test("the place is given back when the agent travels or changes its home, and expires when it is deleted", async () => {
  const { home, own, scene, ownAgent, wait } = await oneAtHome();
  await offer(own);
  await own.ok("POST", "/travel", { to: home.id });
  await wait();
  expect(await taken(home)).toBe(0);

  const next = await ownAgent(manual(yard()), home);
  const other = await scene(capped(1));
  await offer(next);
  await next.ok("PUT", "", { world: manual(yard()), agent: { archetype: "porter" }, home: other.id });
  await wait();
  expect([await holds(next), await taken(home)]).toEqual([false, 0]);

  await offer(next);
  await next.ok("DELETE");
  await wait(60);
  expect(await taken(other)).toBe(0);
});

const STEPS = ["acquire", "renew", "release"];
const cases = STEPS.flatMap((step) =>
  [...FAULTS, "the sender cannot store the answer"].map((fault) => ({ step, fault })),
);

test.each(cases)("the cap holds and no lease leaks: at $step, $fault", async ({ step, fault }) => {
  const { home, own, wait } = await oneAtHome();
  const arm = (at) => at === step && own.rig("set", { faults: [fault] });
  async function expectCovered() {
    expect(await holds(own)).toBe(true);
    expect(await home.offer("mara", RIOT)).toMatchObject({ reason: "GlobalCapReached" });
  }

  await arm("acquire");
  expect(await offer(own)).toMatchObject({ accepted: true });
  await expectCovered();
  await arm("renew");
  for (const seconds of [20, 20, 25]) await wait(seconds);
  await expectCovered();
  await arm("release");
  await insist(own, "DELETE", "/interrupt");
  await wait(6);
  expect(await taken(home)).toBe(0);

  await own.rig("repeatCalls");
  expect(await taken(home)).toBe(0);
  await wait(60);
  expect((await own.peek()).alarmAt).toBeNull();
});

test.each(FAULTS)("an offer that nobody repeats leaves no lease behind: %s", async (fault) => {
  const { home, own, wait } = await oneAtHome();
  await own.rig("set", { faults: [fault] });
  await own.send("POST", "/interrupts", RIOT);
  await wait(16);
  await own.rig("repeatCalls");
  expect(await taken(home)).toBe(Number(await holds(own)));
});
