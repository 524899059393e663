import { expect, test } from "vitest";
import { pass, scriptedLive } from "./scripted-socket.ts";

const offer = { type: "offer", agent: "mara", body: { kind: "Commotion" } };

test("a command whose answer was lost is sent again, exactly as it was", async () => {
  const { live, accept } = scriptedLive();
  const first = await accept();
  const command = structuredClone(offer);
  const answer = live.send(command);
  command.agent = "odo";
  first.close();
  const second = await accept();
  expect(second.sent).toEqual(first.sent);
  expect(second.sent).toMatchObject([{ command: offer, idempotencyKey: expect.any(String) }]);
  second.say({ type: "answer", id: second.sent[0].id, status: 200, body: { accepted: true } });
  expect(await answer).toEqual({ accepted: true });
});

test("a refused command is the same error as its route's", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept();
  const answer = live.send(offer);
  const errors = [{ path: "kind", message: "no such kind" }];
  socket.say({ type: "answer", id: socket.sent[0].id, status: 422, body: { detail: "invalid", errors } });
  await expect(answer).rejects.toMatchObject({ name: "TownsfolkError", status: 422, errors });
});

test("a command that finds its token expired goes out again with a new one, if there is one", async () => {
  async function expiring(token) {
    const statuses = {};
    const { live, accept } = scriptedLive({ token, statuses });
    const socket = await accept();
    statuses.fixed = 401;
    const answer = live.send(offer).catch((error) => error);
    socket.say({ type: "answer", id: 1, status: 401, body: { detail: "expired" } });
    socket.refuse(401, "expired");
    await pass(1);
    return { answer, accept };
  }
  expect(await (await expiring("fixed")).answer).toMatchObject({ status: 401, message: "the reason" });

  const { answer, accept } = await expiring(() => "renewable");
  const socket = await accept();
  expect(socket.sent).toMatchObject([{ id: 1, command: offer }]);
  socket.say({ type: "answer", id: 1, status: 200, body: { accepted: true } });
  expect(await answer).toEqual({ accepted: true });
});

test("what a player did during a long outage is dropped, not replayed", async () => {
  const { live, accept } = scriptedLive();
  const answer = live.send(offer).catch((error) => error);
  await pass(11);
  expect(await answer).toMatchObject({ status: 0, message: "no answer to offer in 10 s" });
  expect((await accept()).sent).toEqual([]);
});

test("the queue holds 256 commands, and closing rejects them", async () => {
  const { live } = scriptedLive();
  const answers = Array.from({ length: 258 }, () => live.send(offer).catch((error) => error.status));
  live.close();
  expect(await Promise.all(answers)).toEqual([...Array(256).fill(0), 429, 429]);
});

test("moves at any rate go out ten times a second, ending on the last, and not at all while standing", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept();
  for (let step = 1; step <= 200; step++) {
    live.move([Math.min(step, 100), 0]);
    await pass(0.01);
  }
  expect(socket.sent.map(({ at }) => at[0])).toEqual([1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]);
});

test("a command follows the move before it", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept();
  live.move([1, 0]);
  live.move([2, 0]);
  live.send(offer).catch(() => {});
  expect(socket.sent).toMatchObject([{ at: [1, 0] }, { at: [2, 0] }, { type: "command" }]);
});

test("a new socket is told only where each player is now", async () => {
  const { live, accept } = scriptedLive();
  const first = await accept();
  live.move([1, 0], 90);
  first.close();
  for (const x of [5, 6, 7]) live.move([x, 0], 0, "bo");
  expect((await accept()).sent).toEqual([
    { type: "move", at: [7, 0], facing: 0, player: "bo" },
    { type: "move", at: [1, 0], facing: 90 },
  ]);
});

test("a named player's move is sent again if a restart may have lost it, and nothing has overtaken it", async () => {
  const { live, accept } = scriptedLive();
  const first = await accept();
  live.move([1, 0], 0, "stored");
  await pass(7);
  for (const player of ["bo", "placed"]) live.move([2, 0], 0, player);
  live.send({ type: "patchEntity", entity: "placed", body: { at: [3, 0] } }).catch(() => {});
  first.close();
  expect((await accept()).sent).toMatchObject([{ player: "bo", at: [2, 0] }, { type: "command" }]);
});

test("a correction drops the move that was waiting", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept();
  const corrections = [];
  live.on("correction", (at) => corrections.push(at));
  live.move([50, 0]);
  live.move([51, 0]);
  socket.say({ type: "correction", at: [0, 0] });
  await pass(1);
  expect([socket.sent.length, corrections]).toEqual([1, [[0, 0]]]);
});
