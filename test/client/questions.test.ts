import { expect, test } from "vitest";
import { agent, frame, snapshot } from "./messages.ts";
import { pass, scriptedLive } from "./scripted-socket.ts";

const question = (id) => ({ id, to: "ana", text: "Well?", choices: [{ id: "yes", text: "Yes." }] });
const asking = (id) => snapshot({ agents: [agent("marta", { question: question(id) }), agent("odo")] });

function logQuestions(live) {
  const log = [];
  live.onQuestion(({ agent, id }, signal) => {
    log.push(`${agent} opens ${id}`);
    signal.addEventListener("abort", () => log.push(`${agent} closes ${id}`));
  });
  return log;
}

test("a handler gets each question once, one that is already open too, and hears it close before the next", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept(asking(1));
  const log = logQuestions(live);
  socket.say(frame({ agents: { patch: [{ id: "marta", facing: 90 }] } }));
  socket.say(frame({ agents: { patch: [{ id: "marta", question: question(2) }] } }));
  socket.say(frame({ agents: { remove: ["marta"] } }));
  expect(log).toEqual(["marta opens 1", "marta closes 1", "marta opens 2", "marta closes 2"]);
});

test("a question stays open through a reconnection, and closes with the mirror", async () => {
  const { live, accept } = scriptedLive();
  const log = logQuestions(live);
  (await accept(asking(1))).close();
  await pass(10);
  await accept(asking(1));
  expect(log).toEqual(["marta opens 1"]);
  live.close();
  expect(log).toEqual(["marta opens 1", "marta closes 1"]);
});

test("an answer names its player and its question", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept(asking(7));
  const answered = new Promise((done) => live.onQuestion((open) => done(live.answer(open, "yes"))));
  await pass(0);
  const [{ id, command }] = socket.sent;
  expect(command).toEqual({ type: "answer", agent: "marta", body: { player: "ana", choice: "yes", question: 7 } });
  socket.say({ type: "answer", id, status: 202 });
  await answered;
});
