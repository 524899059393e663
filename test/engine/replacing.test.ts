import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, refusalOf, sceneOf, withAnn } from "./scene-of.ts";

const inn = ({ chat = {}, alarm = {}, ...more } = {}) =>
  withAnn({
    blackboard: { gifts: 0 },
    interrupts: { maxConcurrent: 1, kinds: { Chat: {}, Alarm: { replaces: ["Chat"], ...alarm }, Gift: {} } },
    reactions: [
      { on: "Chat", steps: [{ wait: 60, name: "chat", ...chat }] },
      { on: "Alarm", steps: [act("run", 5)] },
      {
        on: "Gift",
        decline: [
          { when: "gifts > 0", reason: "already had a gift today" },
          { when: "interrupt.data.item == 'rock'", reason: "hates {rocks}" },
        ],
        steps: [{ set: { gifts: "gifts + 1" } }],
      },
    ],
    archetype: { on: { shout: [{ offer: "Alarm", to: "ann" }, { emit: "heard" }] } },
    agents: [{ id: "bo", archetype: "person" }],
    ...more,
  });

function chatting(more?) {
  const scene = sceneOf(inn(more));
  scene.offer("Chat");
  return scene.advance(1);
}

test("an alarm cancels small talk whatever its posture, and takes over its place under the cap", () => {
  const scene = chatting();
  expect([scene.offer("Gift").reason, scene.offer("Alarm").accepted]).toEqual(["AlreadyInterrupted", true]);
  expect(scene.traceAt(1).slice(1)).toEqual([
    "action.ended chat cancelled",
    "interrupt.ended Chat cancelled",
    "interrupt.accepted Alarm",
  ]);
  expect([scene.advance(1).offer("Chat").reason, scene.offer("Alarm").reason]).toEqual([
    "AlreadyInterrupted",
    "AlreadyInterrupted",
  ]);
  expect(scene.advance(9).actions()).toEqual(["chat 0.1-1 cancelled", "run 1.1-6.1"]);
});

test.each(["ann", "bo"])("an `offer` node of %s replaces it too", (agent) => {
  const scene = chatting().signal("shout", {}, agent).advance(1);
  expect([scene.emitted(agent), scene.endings(), scene.agent().action.name]).toEqual([
    ["heard 1.1"],
    ["cancelled 1.1"],
    "run",
  ]);
});

test("a replacement that is declined cancels nothing, and only an urgent one cuts a hold", () => {
  const scene = chatting({ chat: { commit: true } });
  expect([scene.offer("Alarm").reason, scene.endings()]).toEqual(["AbandonRefused", []]);
  expect(scene.offer({ kind: "Alarm", tier: "urgent" }).accepted).toBe(true);
});

test("an agent that leaves as its interrupt is cancelled takes no other", () => {
  const scene = chatting({ chat: { finally: [{ despawn: "self" }] } });
  expect([scene.offer("Alarm").reason, scene.scene.summary().interrupts.active]).toEqual(["NotReceiver", 0]);
});

test("a handler gives the first of its own reasons that holds", () => {
  const scene = sceneOf(inn());
  const give = (item) => scene.advance(1).offer({ kind: "Gift", data: { item } });
  expect(["rock", "rose", "rock"].map(give)).toEqual([
    { accepted: false, reason: "HandlerDeclined", message: "hates {rocks}" },
    { accepted: true, mark: null },
    { accepted: false, reason: "HandlerDeclined", message: "already had a gift today" },
  ]);
});

test("an unknown kind in `replaces`, and `decline` outside a handler, are refused at load", () => {
  const jobs = { work: { duties: [{ decline: [{ when: true, reason: "no" }], steps: [] }] } };
  const { errors } = refusalOf(() => loadWorld(inn({ alarm: { replaces: ["Chta"] }, jobs })));
  expect(errors.map(({ path }) => path)).toEqual(["jobs.work.duties[0].decline", "interrupts.kinds.Alarm.replaces[0]"]);
});
