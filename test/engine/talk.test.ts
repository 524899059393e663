import { describe, expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, jobOf, refusalOf, running, sceneOf, withAnn, worldRunning } from "./scene-of.ts";

const PAT = { id: "pat", at: [1, 0], player: true };
const said = (scene) => scene.events("said").map(({ text }) => text);

describe("say", () => {
  const saying = (lines, world = {}) =>
    running({ say: "hi", to: "pat" }, { lines: { hi: lines }, entities: [PAT], ...world });

  test("takes the first entry that holds, and fills it in", () => {
    const lines = [
      { when: "coins > 9", text: "Rich." },
      { text: { id: "poor", text: "{{{ coins + 1 }}} for {listener}{null}{coins ? '}' : ''}" } },
    ];
    expect(saying(lines, { blackboard: { coins: 2 } }).events("said")).toMatchObject([
      {
        line: "hi",
        text: "{3} for pat}",
        textId: "poor",
        to: "pat",
        private: false,
        values: { "coins + 1": 3, listener: "pat" },
      },
    ]);
  });

  test("fails if no entry holds", () => {
    expect(saying([{ when: false, text: "No." }]).result).toBe("failure 0");
  });

  test.each(["{x}", "<b>", "$& {{", "'\"\\"])("the name %s is said as it is", (name) => {
    const entities = [{ ...PAT, blackboard: { name } }];
    expect(said(saying("Hello, {listener.name}.", { entities }))).toEqual([`Hello, ${name}.`]);
  });

  test("never says a text twice running, and its ids survive reordering", () => {
    const barking = (text) =>
      running({ repeat: 30, do: [{ say: "bark" }, { wait: 1 }] }, { lines: { bark: [{ text }] } }).advance(30);
    const idsIn = (scene) => Object.fromEntries(scene.events("said").map(({ text, textId }) => [text, textId]));
    const scene = barking(["A", "B", "C"]);
    expect(said(scene).join("")).toMatch(/^(?!.*(.)\1)[ABC]{30}$/);
    expect(idsIn(barking(["C", "D", "B", "A"]))).toMatchObject(idsIn(scene));
    expect(new Set(Object.values(idsIn(scene))).size).toBe(3);
  });

  test("`listener` gives way to a world's own key", () => {
    expect(said(saying("{listener}", { blackboard: { listener: "mine" } }))).toEqual(["mine"]);
  });
});

describe("ask", () => {
  const choices = [
    { id: "ale", text: "An ale, {self}.", do: [act("pour"), { say: "cheers", to: "listener" }] },
    { id: "loan", text: "A loan.", when: "coins > 0" },
    {
      id: "more",
      text: "What else?",
      do: { ask: "order", to: "listener", choices: [{ id: "no", text: "No.", do: { check: false } }] },
    },
  ];
  const world = {
    blackboard: { coins: 0 },
    lines: { order: "Yes, {listener}?", cheers: "Cheers, {listener}." },
    entities: [PAT],
  };
  const asking = (modifiers = {}) => running({ ask: "order", to: "pat", choices, ...modifiers }, world).advance(1);
  const answer = (choice, more = {}) => ({ agent: "ann", body: { player: "pat", choice, ...more } });

  test("offers the choices that hold, waits, and runs the one that is made", () => {
    const scene = asking();
    const question = {
      text: "Yes, pat?",
      to: "pat",
      choices: [
        { id: "ale", text: "An ale, ann." },
        { id: "more", text: "What else?" },
      ],
    };
    expect([scene.agent().question, ...scene.events("asked")]).toMatchObject([question, question]);
    expect(scene.send("answer", answer("ale")).agent().question).toBeUndefined();
    expect(scene.advance(5).actions()).toEqual(["ask 0-1.1", "pour 1.1-2.1"]);
    expect([said(scene), scene.result]).toEqual([["Cheers, pat."], "success 2.1"]);
  });

  test("refuses a choice that is not on offer, another's answer, a second answer and a late one", () => {
    const scene = asking();
    const { id } = scene.agent().question;
    expect(scene.refusal("answer", answer("loan")).errors[0].path).toBe("choice");
    expect(scene.refusal("answer", answer("ale", { player: "sam" })).kind).toBe("conflict");
    expect(scene.send("answer", answer("more", { question: id })).refusal("answer", answer("ale")).kind).toBe(
      "conflict",
    );
    expect(scene.advance(1).refusal("answer", answer("no", { question: id })).kind).toBe("conflict");
    expect(scene.send("answer", answer("no")).advance(1).result).toBe("failure 2.1");
  });

  test("fails when its player leaves, even to come straight back, and at its `timeout`", () => {
    const left = asking().remove("pat").put("pat", PAT).advance(1);
    const late = asking({ timeout: 3 }).advance(5);
    expect([left.result, late.result]).toEqual(["failure 1.1", "failure 3"]);
    expect([left.agent().question, late.agent().question]).toEqual([undefined, undefined]);
  });

  test("stays open through a live update of its line", () => {
    const body = worldRunning(
      { ask: "order", to: "pat", choices },
      { ...world, lines: { order: "Eh?", cheers: "Bye." } },
    );
    const scene = asking().send("updateWorld", { body }).send("answer", answer("ale")).advance(2);
    expect(said(scene)).toEqual(["Bye."]);
  });
});

describe("a talk between two agents", () => {
  const chatting = (more = {}) => {
    const scene = sceneOf(
      withAnn({
        facts: { news: {} },
        lines: { hi: "Hi, {listener}.", well: "Well?", bye: "Bye, {listener}." },
        interrupts: { kinds: { Chat: { tier: "firm", ...more } } },
        jobs: {
          work: jobOf(
            act("rest"),
            { succeed: { talk: "bo", invite: "Chat", lines: ["hi", "well", "bye"], within: 1 } },
            act("home", 99),
          ),
        },
        reactions: [{ on: "Chat", steps: [{ talk: "interrupt.source", lines: ["hi"], for: 1 }] }],
        archetypes: { idler: {} },
        agents: [{ id: "bo", archetype: "idler", at: [4, 0] }],
      }),
    );
    for (const to of ["ann", "bo"]) scene.send("fact", { body: { kind: "news", about: to, to } });
    return scene;
  };

  test("they meet, face each other, take turns, swap facts and part together", () => {
    const scene = chatting().advance(20);
    expect(scene.events("said").map(({ t, text }) => `${t} ${text}`)).toEqual([
      "4 Hi, bo.",
      "6 Hi, ann.",
      "7 Well?",
      "9.1 Bye, bo.",
    ]);
    expect([scene.actions().slice(1, 3), scene.actions("bo")]).toEqual([["meet 1-4", "talk 4-11.2"], ["talk 1-11.2"]]);
    expect([scene.agent().facing, scene.agent("bo").facing]).toEqual([0, 180]);
    expect(["ann", "bo"].map((id) => scene.why(id).facts[1].from)).toEqual(["bo", "ann"]);
  });

  test.each([
    ["is called away", (scene) => scene.send("cancelInterrupt", { agent: "bo" })],
    ["is removed", (scene) => scene.send("removeAgent", { agent: "bo" })],
    ["is paused", (scene) => scene.pause(true, "bo")],
  ])("the host gives up when the guest %s", (_, stop) => {
    for (const t of [2, 5]) expect(stop(chatting().until(t)).advance(5).actions().at(-1)).toBe(`home ${t + 0.1}-`);
  });

  test("the guest gives up when the host is paused, and no facts pass", () => {
    const scene = chatting().until(5).pause().advance(1);
    expect([scene.endings("bo"), scene.why("bo").facts.length]).toEqual([["failure 5.1"], 1]);
  });

  test("the host gives up when its invitation is never taken up", () => {
    expect(chatting({ weight: 0, patience: 5 }).advance(9).actions().at(-1)).toBe("home 6.1-");
  });
});

test("an unknown line, a bad expression and a stray brace are refused at load, each with its place", () => {
  const tree = [
    { say: "hl" },
    {
      ask: "hi",
      choices: [
        { id: "a", text: "{nope}" },
        { id: "a", text: "}" },
      ],
    },
    { talk: "ann", lines: ["x"] },
  ];
  const world = withAnn({ lines: { hi: [{ text: ["Hi.", "{coins}", "a { b"] }] }, jobs: { work: jobOf(...tree) } });
  expect(refusalOf(() => loadWorld(world)).errors.map(({ path }) => path.replace(/.*steps/, ""))).toEqual([
    "[0].say",
    "[1].choices[0].text",
    "[1].choices[1].id",
    "[1].choices[1].text",
    "[2].lines[0]",
    "lines.hi[0].text[1]",
    "lines.hi[0].text[2]",
  ]);
});

test("two wordings cannot share an id, though one may be repeated", () => {
  const worded = (...texts) => withAnn({ lines: { hi: [{ text: texts.map((text) => ({ id: "hi", text })) }] } });
  expect(refusalOf(() => loadWorld(worded("Hi.", "Hi.", "Ho."))).errors).toMatchObject([
    { path: "lines.hi[0].text[2].id", message: expect.stringContaining('already the id of the text "Hi."') },
  ]);
});
