// Staff and marks that cannot work are tried last, and a shut desk has no queue.
import { expect, test } from "vitest";
import { act, sceneOf } from "./scene-of.ts";

const GLASS = { rows: ["........", "########", "........"] };
const serve = [{ goTo: "interrupt.target", ...act("serve", 4) }];

const shop = ({ clerks, steps = serve, customers = 1, ...world }) =>
  sceneOf({
    blackboard: { clumsy: false },
    interrupts: { kinds: { Serve: {} } },
    jobs: {
      clerk: { duties: [{ steps: [act("tidy", 2)] }, { on: "Serve", steps }] },
      buy: { duties: [{ steps: [{ succeed: { waitForService: "desk" } }, act("leave", 1e6)] }] },
    },
    archetypes: { clerk: { job: "clerk" }, buyer: { job: "buy" } },
    entities: [{ id: "desk", at: [3.5, 0.5], servicePoint: { kind: "Serve", radius: 1, retry: 2 } }],
    agents: [
      ...clerks.map((clerk) => ({ archetype: "clerk", ...clerk })),
      { id: "b", archetype: "buyer", count: customers },
    ],
    ...world,
  });
const [near, far] = [
  { id: "near", at: [3.5, 2.5] },
  { id: "far", at: [7.5, 0.5] },
];
const asked = (play) => play.events("interrupt.accepted").map(({ agent, t }) => `${agent} ${t}`);

test("a clerk with a path is asked before a nearer one with none", () => {
  expect(asked(shop({ map: GLASS, clerks: [near, far] }).advance(10))).toEqual(["far 0.1"]);
});

test("a teller behind glass serves without walking", () => {
  const play = shop({ map: GLASS, clerks: [near], steps: [act("serve")] }).advance(5);
  expect(play.events("service.served")).toHaveLength(1);
});

test("a clerk who has failed is asked after the others", () => {
  const clerks = [{ ...near, blackboard: { clumsy: true } }, far];
  const play = shop({ clerks, steps: [{ check: "!clumsy" }, act("serve")] }).advance(10);
  expect(asked(play)).toEqual(["near 0.1", "far 0.2"]);
});

test("the only clerk rests for `retry` after each failure, however many are waiting", () => {
  const play = shop({ map: GLASS, clerks: [near], customers: 3 }).advance(5);
  expect(asked(play)).toEqual(["near 0.1", "near 2.2", "near 4.3"]);
});

test("a disabled desk lets its queue go, and takes nobody until it is enabled", () => {
  const play = shop({ clerks: [far], customers: 3 })
    .advance(1)
    .patch("desk", { enabled: false });
  play.put("ana", { at: [3.5, 0.5], player: true }).advance(1);
  expect([play.entity("desk").queue, play.actionNames("b3")]).toEqual([[], ["waitForService", "leave"]]);
  expect(play.refusal("joinQueue", { entity: "desk", customer: "ana", body: {} }).message).toMatch(/disabled/);
  expect(play.patch("desk", { enabled: true }).advance(1).entity("desk").queue).toEqual(["ana"]);
});

test.each([
  [
    "the nearest with a path",
    [
      [2.5, 2.5],
      [7.5, 0.5],
      [6.5, 0.5],
    ],
    2,
  ],
  [
    "the nearest, if none has a path",
    [
      [7.5, 2.5],
      [2.5, 2.5],
    ],
    1,
  ],
])("an offer's mark is %s", (_, places, mark) => {
  const entities = [{ id: "desk", at: [3.5, 0.5], marks: places.map((at) => ({ at })) }];
  const play = shop({ map: GLASS, clerks: [{ id: "ann", at: [2.5, 0.5] }], customers: 0, entities });
  expect(play.offer({ kind: "Serve", marks: "desk", tier: "firm" })).toEqual({ accepted: true, mark });
});

test("repeated refusals fold into one entry of the history, and each is still an event", () => {
  const play = shop({ clerks: [near, far], customers: 0 });
  play.offer({ kind: "Serve", tier: "firm", target: "desk" }, "near");
  play
    .advance(20)
    .pause(true, "near")
    .pause(true, "far")
    .put("ana", { at: [3.5, 0.5], player: true })
    .advance(200);
  expect(play.scene.interrupts().history).toMatchObject([
    { agent: "near", outcome: "success" },
    { agent: "near", reason: "Paused", t: 20.1, count: 100, last: 218.1 },
    { agent: "far", reason: "Paused", count: 100 },
  ]);
  expect(play.events("interrupt.declined")).toHaveLength(200);
});

test.each([{ marks: "desk" }, { target: "desk" }])(
  "of those who are near, one with no path to %j is asked last",
  (to) => {
    const entities = [{ id: "desk", at: [3.5, 0.5], marks: [{ at: [3.5, 0.5] }] }];
    const play = shop({ map: GLASS, clerks: [near, far], customers: 0, entities });
    const body = { kind: "Serve", tier: "firm", near: { at: "desk", radius: 9 }, limit: 1, ...to };
    expect(play.answer("offerToGroup", { body }).results).toMatchObject([{ agent: "far", accepted: true }]);
  },
);

test("why says that a desk is disabled", () => {
  const jobs = { buy: { duties: [{ steps: [{ waitForService: "desk" }] }] }, clerk: { duties: [] } };
  const play = shop({ clerks: [], jobs }).patch("desk", { enabled: false });
  expect(play.advance(1).why("b1").summary).toMatch(/"desk" is disabled/);
});
