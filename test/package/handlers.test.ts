import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createScene } from "../../src/index.ts";
import { project } from "./project.ts";

const steps = [
  { fallback: [{ order: "speak", with: { topic: "'rain'" }, timeout: 5 }, { set: { line: "'written'" } }] },
  { play: "rest", for: 1e6 },
];
const inn = {
  blackboard: { line: "" },
  interrupts: { kinds: { Wave: { tier: "urgent", weight: 2 } } },
  reactions: [{ on: "Wave", steps: [{ play: "wave", for: 1 }] }],
  jobs: { host: { duties: [{ steps }] } },
  archetypes: { host: { job: "host" } },
  agents: [{ id: "bo", archetype: "host" }],
};
const lineOf = (scene) => scene.agent("bo").blackboard.line;

describe("order handlers in process", () => {
  const speak = (order, { env, scene }) => ({ blackboard: { line: `${env} ${scene.id} ${order.with.topic}` } });

  test("answer within `advance`, and a replay calls none", () => {
    const handler = vi.fn(speak);
    const options = { orders: { speak: handler }, env: "about", id: "inn", record: true };
    const played = createScene(inn, options).advance(1);
    expect(lineOf(played)).toBe("about inn rain");
    expect(createScene(inn, options).replay(played.recording()).events()).toEqual(played.events());
    expect(handler).toHaveBeenCalledOnce();
  });

  test("are waited for by `advanceAsync`, and aborted if `advance` passes their timeout", async () => {
    const signals = [];
    const orders = { speak: async (order, context) => signals.push(context.signal) && speak(order, context) };
    expect(lineOf(await createScene(inn, { orders, env: "on" }).advanceAsync(10))).toBe("on town rain");
    expect(lineOf(createScene(inn, { orders }).advance(10))).toBe("written");
    expect(signals.map(({ aborted }) => aborted)).toEqual([false, true]);
  });

  test("that hang are timed out by `advanceAsync`, which then waits for them no more", async () => {
    vi.useFakeTimers();
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => void (vi.useRealTimers() && logged.mockRestore()));
    const advancing = createScene(inn, { orders: { speak: () => new Promise(() => {}) } }).advanceAsync(2e6);
    await vi.advanceTimersByTimeAsync(30_000);
    expect((await advancing).actionsOf("bo")).toEqual(["speak", "rest", "speak", "rest"]);
    expect(String(logged.mock.calls)).toContain("took over 30 s");
  });

  test("fail their order in `townsfolk run` if they throw, and the run says why", async () => {
    const extensions = 'export const extensions = { orders: { async speak() { throw new Error("no model"); } } };';
    const { code, out } = await project({ "world.yaml": inn, "extensions.ts": extensions }).townsfolk(
      "run",
      "--for",
      "3s",
    );
    expect([code, out]).toEqual([1, expect.stringMatching(/orders.speak: Error: no model.*rest/s)]);
  });
});

describe("a batch in process", () => {
  const say = (line, agent = "bo") => ({ type: "patchAgent", agent, body: { blackboard: { line } } });
  const wave = { type: "offer", agent: "bo", body: { kind: "Wave" } };

  test("that is refused leaves no trace", () => {
    const [scene, untouched] = [1, 2].map(() => createScene(inn, { record: true }).advance(1));
    const listener = vi.fn();
    scene.listen(listener);
    expect(() => scene.batch([say("a"), wave, say("b", "boo")])).toThrow('commands[2]: no agent "boo"');
    expect([listener.mock.calls, scene.recording().commands]).toEqual([[], []]);
    expect(scene.advance(10).events()).toEqual(untouched.advance(10).events());
  });

  test.each([0.1, 3, 400])("that is refused %s s after earlier batches and commands undoes none of them", (gap) => {
    const [scene, untouched] = [1, 2].map(() => {
      const scene = createScene(inn);
      const first = say("a");
      scene.batch([first, wave]);
      first.body.blackboard.line = "changed by the caller";
      scene.advance(gap).apply({ type: "patchAgent", agent: "bo", body: { at: [4, 4] } });
      return scene.advance(gap);
    });
    expect(() => scene.batch([say("b"), say("c", "boo")])).toThrow("commands[1]");
    expect(scene.save()).toEqual(untouched.save());
    expect(scene.advance(10).events()).toEqual(untouched.advance(10).events());
  });

  test("gives each result, or only those of offers", () => {
    const scene = createScene(inn);
    expect(scene.batch([say("a"), { type: "elect", agent: "bo" }])).toMatchObject([{ id: "bo" }, null]);
    expect(scene.batch([say("b"), wave], { views: false })).toMatchObject([null, { accepted: true }]);
    expect(scene.events({ type: "interrupt.accepted" })).toHaveLength(1);
  });
});
