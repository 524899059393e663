import { expect, test } from "vitest";
import { act, sceneOf, withAnn } from "./scene-of.ts";

const waving = (more = {}) => [{ on: "Wave", steps: [act("wave", 9)], ...more }];
const sceneWith = ({ interrupts = {}, ...world }) =>
  sceneOf(withAnn({ interrupts: { kinds: { Wave: {} }, ...interrupts }, reactions: waving(), ...world }));

test.each([
  ["`reactions: false`", { archetype: { reactions: false } }],
  ["`interruptible: false`", { archetype: { interruptible: false } }],
  ["`interrupts.autoAttach` is off", { interrupts: { autoAttach: false } }],
  ["nothing handles it", { reactions: [], archetype: { reactions: false } }],
  [
    "needs.fun.methods[0] handles it",
    { reactions: [], needs: { fun: { methods: waving() } }, archetype: { needs: [] } },
  ],
  ['is false: "index > 3"', { reactions: waving({ when: "index > 3" }) }],
  ["reactions[0].when has an error", { reactions: waving({ when: "1 / index" }) }],
])("a decline says: %s", (cause, world) => {
  expect(sceneWith(world).offer("Wave").message).toContain(cause);
});

test("a decline tells a full mark group from a disabled one", () => {
  const agents = [{ id: "bo", archetype: "person" }];
  const play = sceneWith({ agents, entities: [{ id: "stage", at: [0, 0], marks: [{ at: [1, 0] }] }] });
  const offer = { kind: "Wave", marks: "stage" };
  play.offer(offer, "bo");
  expect(play.offer(offer).message).toContain("no free mark");
  expect(play.patch("stage", { enabled: false }).offer(offer).message).toContain("is disabled");
});

test("a decline names who holds the pause", () => {
  const play = sceneWith({}).send("pause", { agent: "ann", body: { by: "hero" } });
  expect(play.offer("Wave").message).toContain('paused by "hero"');
});

test("an offer to a group warns if the cap cut it short, and not if its `limit` did", () => {
  const offered = (more) =>
    sceneWith({ interrupts: { maxConcurrent: 2 }, ann: { count: 5 } }).answer("offerToGroup", {
      body: { kind: "Wave", near: { at: [0, 0], radius: 9 }, ...more },
    });
  expect(offered({}).warnings).toMatchObject([
    { code: "CapCutsShort", message: expect.stringContaining("left out 3") },
  ]);
  expect(offered({ limit: 2 }).warnings).toBeUndefined();
});
