import { describe, expect, test } from "vitest";
import { act } from "./scene-of.ts";

import { bo, street, stroll } from "./street.ts";

const verdict = (answer) => (answer.accepted ? "accepted" : answer.reason);
const offShift = { shift: { from: "01:00", to: "02:00" }, duties: [{ on: "Wave", steps: [act("serve")] }] };
const stage = { id: "stage", at: [0, 5], marks: [{ at: [0, 4] }] };

function having(play, ...offers) {
  for (const [body, agent] of offers) play.offer(body, agent);
  return play;
}

describe("an offer is declined", () => {
  const cooled = (kind) => having(street({ kind }), [{ kind: "Wave", source: "pat" }]).advance(3);

  test.each([
    ["Disabled", "interrupts are off", () => street({ interrupts: { enabled: false } })],
    ["NotReceiver", "the archetype opts out", () => street({ archetype: { interruptible: false } })],
    ["NotReceiver", "the archetype is not attached", () => street({ interrupts: { autoAttach: false } })],
    ["Paused", "the agent is paused", () => street().pause()],
    ["AlreadyInterrupted", "it holds another", () => having(street(), ["Shout"])],
    ["OnCooldown", "it had one lately", () => cooled({ agentCooldown: 5 })],
    ["OnSourceCooldown", "it had one from that source", () => cooled({ sourceCooldown: 5 })],
    ["NoHandlerForKind", "it has no reactions", () => street({ archetype: { reactions: false } })],
    [
      "NoHandlerForKind",
      "no handler's `when` holds",
      () => street({ reactions: [{ on: "Wave", when: false, steps: [] }] }),
    ],
    ["HostUnavailable", "its job handles it and is off shift", () => street({ jobs: { work: offShift } })],
    ["AbandonRefused", "it is busy", () => street({ work: [act("sweep", 9)] })],
    [
      "GlobalCapReached",
      "the cap is reached",
      () => having(street({ agents: [bo], interrupts: { maxConcurrent: 1 } }), ["Shout", "bo"]),
    ],
    [
      "NoFreeMark",
      "the marks are taken",
      () => having(street({ agents: [bo] }).put("stage", stage), [{ kind: "Wave", marks: "stage" }, "bo"]),
    ],
    ["NoFreeMark", "the group is disabled", () => street({ entities: [{ ...stage, enabled: false }] })],
  ])("as %s when %s, and changes nothing", (reason, _, arrange) => {
    const play = arrange();
    const before = [play.agent(), play.scene.entities(), play.scene.interrupts().active];
    const answer = play.offer({ kind: "Wave", source: "pat", ...(reason === "NoFreeMark" && { marks: "stage" }) });
    expect(answer).toMatchObject({ accepted: false, reason, message: expect.any(String) });
    expect(play.events().at(-1)).toMatchObject({ type: "interrupt.declined", kind: "Wave", source: "pat", reason });
    expect([play.agent(), play.scene.entities(), play.scene.interrupts().active]).toEqual(before);
  });

  test("as NotReceiver for a player", () => {
    expect(
      verdict(
        street()
          .put("pat", { at: [0, 0], player: true })
          .offer("Wave", "pat"),
      ),
    ).toBe("NotReceiver");
  });

  test("for the first reason that applies", () => {
    const kind = { agentCooldown: 2, sourceCooldown: 2 };
    const reactions = [
      { on: "Wave", when: "willing", steps: [] },
      { on: "Shout", steps: [act("jump", 99)] },
    ];
    const entities = [{ ...stage, enabled: false }];
    const play = street({
      kind,
      reactions,
      entities,
      agents: [bo],
      work: [act("sweep", 99)],
      blackboard: { willing: true },
    });
    const ask = (tier = "polite") => verdict(play.offer({ kind: "Wave", source: "pat", marks: "stage", tier }));
    const settings = (interrupts) => play.send("patchScene", { body: { interrupts } });

    play.offer({ kind: "Wave", source: "pat", tier: "firm" });
    having(play.advance(0.1).set({ willing: false }), ["Shout"], ["Shout", "bo"]);
    settings({ enabled: false, maxConcurrent: 1 });
    expect(ask()).toBe("Disabled");
    settings({ enabled: true });
    expect(ask()).toBe("AlreadyInterrupted");
    play.pause();
    expect(ask()).toBe("Paused");
    play.pause(false);
    expect(ask()).toBe("OnCooldown");
    play.advance(2);
    expect(ask()).toBe("OnSourceCooldown");
    play.advance(2);
    expect(ask()).toBe("NoHandlerForKind");
    play.set({ willing: true });
    expect([ask(), ask("firm")]).toEqual(["AbandonRefused", "GlobalCapReached"]);
    settings({ maxConcurrent: 0 });
    expect(ask("firm")).toBe("NoFreeMark");
  });
});

test("with `autoAttach` off, `interruptible: true` attaches an archetype", () => {
  expect(street({ interrupts: { autoAttach: false }, archetype: { interruptible: true } }).offer("Wave")).toEqual({
    accepted: true,
    mark: null,
  });
});

test("a duty with `when: onShift` leaves an offer to a reaction off shift", () => {
  const work = { ...offShift, duties: [{ ...offShift.duties[0], when: "onShift" }] };
  expect(
    having(street({ jobs: { work } }), ["Wave"])
      .advance(1)
      .actionNames(),
  ).toEqual(["wave"]);
});

describe("tiers", () => {
  const tiersThatCut = (work) =>
    ["polite", "firm", "urgent"].filter((tier) => street({ work: [work] }).offer({ kind: "Wave", tier }).accepted);

  test.each([
    ["walking", ["polite", "firm", "urgent"]],
    ["performing", ["firm", "urgent"]],
    ...["seated", "handling", "route", "waiting", "idle", "custom"].map((posture) => [posture, ["urgent"]]),
  ])("the posture %s is cut by %j", (posture, tiers) => {
    expect(tiersThatCut(act("busy", 9, { posture }))).toEqual(tiers);
  });

  test.each([
    { ...stroll, graceful: 1 },
    { sequence: [stroll], commit: true },
  ])("only urgent cuts %j", (work) => {
    expect(tiersThatCut(work)).toEqual(["urgent"]);
  });

  test("each of several actions must allow it", () => {
    expect(tiersThatCut({ all: [stroll, act("whistle", 9)] })).toEqual(["firm", "urgent"]);
  });

  test("an agent with no action never refuses", () => {
    expect(tiersThatCut({ check: false })).toEqual(["polite", "firm", "urgent"]);
  });

  test("urgent overrides a hold", () => {
    expect(
      having(street({ work: [act("aim", 9, { commit: true })] }), ["Shout"])
        .advance(1)
        .actions(),
    ).toEqual(["aim 0-0.1 cancelled", "jump 0.1-"]);
  });

  test("urgent skips a dismount", () => {
    const entities = [{ id: "stool", at: [0, 0], seat: { dismount: 3 } }];
    const play = having(street({ entities, work: [{ sit: "stool", for: 9 }] }), ["Shout"]).advance(1);
    expect([play.actions(), play.entity("stool").usedBy]).toEqual([["sit 0-0.1 cancelled", "jump 0.1-"], []]);
  });
});

describe("cooldowns", () => {
  const from = (source) => ({ kind: "Wave", source });
  const waved = () =>
    having(street({ kind: { agentCooldown: 3, sourceCooldown: 4 }, agents: [bo] }), [from("pat")]).until(2.1);

  test("run from the ending, and say when to try again", () => {
    const play = waved();
    expect(play.until(5).offer(from("sam"))).toMatchObject({ reason: "OnCooldown", retryAfter: 0.1 });
    expect(play.until(5.1).offer(from("pat"))).toMatchObject({ reason: "OnSourceCooldown", retryAfter: 4 });
    expect(verdict(play.until(9).offer(from("pat")))).toBe("OnSourceCooldown");
    expect(verdict(play.until(9.1).offer(from("pat")))).toBe("accepted");
  });

  test("leave other sources, kinds and agents alone", () => {
    expect(
      [waved().until(5.1).offer(from("sam")), waved().offer("Shout"), waved().offer(from("pat"), "bo")].map(verdict),
    ).toEqual(["accepted", "accepted", "accepted"]);
  });

  test("start when it is cancelled, too", () => {
    const play = having(street({ kind: { agentCooldown: 3 } }), ["Wave"]).send("cancelInterrupt", { agent: "ann" });
    expect(verdict(play.offer("Wave"))).toBe("OnCooldown");
  });
});

describe("an offer to a group", () => {
  const crowd = () =>
    street({
      work: [],
      agents: [
        { ...bo, at: [3, 0] },
        { ...bo, id: "cy", at: [5, 0] },
      ],
    });
  const asked = (play, body) =>
    play
      .answer("offerToGroup", { body: { kind: "Wave", ...body } })
      .results.map((result) => `${result.agent} ${verdict(result)}`);

  test("goes nearest first, to those within the radius", () => {
    expect(asked(crowd(), { near: { at: [5, 0], radius: 2 } })).toEqual(["cy accepted", "bo accepted"]);
  });

  test("goes as listed, until `limit` have accepted", () => {
    expect(asked(crowd().pause(true, "cy"), { agents: ["cy", "ann", "bo"], limit: 1 })).toEqual([
      "cy Paused",
      "ann accepted",
    ]);
  });

  test("never passes the cap, which is 16 by default", () => {
    const play = street({ agents: [{ ...bo, count: 19 }] });
    expect(asked(play, { near: { at: [0, 0], radius: 1 } }).filter((each) => each.endsWith("accepted"))).toHaveLength(
      16,
    );
    expect([play.scene.summary().interrupts.active, play.advance(3).scene.summary().interrupts.active]).toEqual([
      16, 0,
    ]);
  });
});

test("the `offer` node offers from the agent, and fails when it is declined", () => {
  const offer = { offer: "Wave", to: "bo" };
  const world = { archetypes: { idler: {} }, agents: [{ id: "bo", archetype: "idler" }] };
  const play = street({ ...world, work: [{ wait: 1 }, offer, { emit: "first" }, offer, { emit: "second" }] }).advance(
    1,
  );
  expect([play.emitted(), play.agent("bo").interrupt]).toMatchObject([["first 1"], { source: "ann", target: "ann" }]);
});

describe("the history", () => {
  test("keeps the latest offers and their results, oldest first", () => {
    const play = having(street({ interrupts: { history: 2 } }), ["Sneeze"], ["Wave"], ["Shout"]).advance(3);
    expect(play.scene.interrupts().history).toMatchObject([
      { t: 0, agent: "ann", kind: "Wave", accepted: true, outcome: "success" },
      { kind: "Shout", accepted: false, reason: "AlreadyInterrupted" },
    ]);
  });

  test("counts a repeated refusal in its first entry, for as long as that entry is kept", () => {
    const offers = ["Wave", "Shout", "Shout", "Sneeze", "Wave", "Shout", "Wave"].map((kind) => [kind]);
    const entriesAfter = (count) =>
      having(street({ interrupts: { history: 2 } }), ...offers.slice(0, count))
        .scene.interrupts()
        .history.map(({ kind, count = 1 }) => `${kind} ${count}`);
    expect([entriesAfter(3), entriesAfter(7)]).toEqual([
      ["Wave 1", "Shout 2"],
      ["Wave 2", "Shout 1"],
    ]);
  });

  test("goes to the console only with `log`", () => {
    const logOf = (log) => having(street({ interrupts: { log } }), ["Wave"]).advance(3).log;
    expect(logOf(false)).toEqual([]);
    expect(logOf(true)).toEqual([
      expect.stringContaining('"accepted":true'),
      expect.stringContaining('"outcome":"success"'),
    ]);
  });
});
