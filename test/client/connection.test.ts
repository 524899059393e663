import { expect, test, vi } from "vitest";
import { TownsfolkClient } from "../../src/client/index.ts";
import { frame, snapshot } from "./messages.ts";
import { pass, scriptedLive } from "./scripted-socket.ts";

const ticketOf = (socket) => new URL(socket.url).searchParams.get("ticket");

test("a socket opens with a ticket in place of the credential", async () => {
  const socket = await scriptedLive({ area: [0, 0, 8, 9], events: false }).accept();
  expect(socket.url).toBe("wss://127.0.0.1/v1/scenes/town/live?area=0%2C0%2C8%2C9&events=false&ticket=for-key");
  expect(socket.protocols).toEqual(["townsfolk.v2", "townsfolk.v1"]);
});

test("a server that has no tickets gets the credential in a subprotocol, escaped", async () => {
  const socket = await scriptedLive({ token: "a key/(=)\n", statuses: { "a key/(=)": 404 } }).accept();
  expect(socket.url).toBe("wss://127.0.0.1/v1/scenes/town/live");
  expect(socket.protocols).toEqual(["townsfolk.v1", "bearer.a%20key%2F%28%3D%29"]);
});

test.each([401, 403])("a %i for the ticket ends it for good, with the server's reason", async (status) => {
  const { live, sockets } = scriptedLive({ statuses: { key: status } });
  await pass(60);
  await expect(live.ready).rejects.toMatchObject({ status, message: "the reason" });
  expect([live.status, sockets.length, vi.getTimerCount()]).toEqual(["closed", 0, 0]);
});

test("a lost socket resumes from the last frame, in the latest area", async () => {
  const { live, accept } = scriptedLive();
  const statuses = [];
  live.on("status", (status) => statuses.push(status));
  const first = await accept();
  first.say(frame({ seq: 41 }));
  first.close();
  live.watch([1, 2, 3, 4]);
  const query = new URL((await accept()).url).searchParams;
  expect(Object.fromEntries(query)).toEqual({ area: "1,2,3,4", epoch: "first", seq: "41", ticket: "for-key" });
  expect(statuses).toEqual(["open", "reconnecting", "open"]);
});

test("an area chosen while dialling is sent when the socket opens", async () => {
  const { live, accept } = scriptedLive();
  await pass(0.1);
  live.watch([1, 2, 3, 4]);
  expect((await accept()).sent).toEqual([{ type: "watch", area: [1, 2, 3, 4] }]);
});

test("an area that follows the camera is sent five times a second, and ends on the last", async () => {
  const { live, accept } = scriptedLive();
  const socket = await accept();
  for (let x = 0; x < 50; x++) {
    live.watch([x, 0, x + 40, 30]);
    await pass(0.02);
  }
  await pass(1);
  expect(socket.sent.map(({ area }) => area[0])).toEqual([0, 9, 19, 29, 39, 49]);
});

test.each([400, 403, 404, 409, 413, 422])("a %i ends it for good, with the server's reason", async (status) => {
  const { live, sockets, errors, accept } = scriptedLive();
  (await accept(null)).refuse(status, "the reason");
  await expect(live.ready).rejects.toMatchObject({ status, message: "the reason" });
  await expect(live.send({ type: "elect", agent: "mara" })).rejects.toMatchObject({ status });
  await pass(60);
  expect([live.status, sockets.length, errors.length, vi.getTimerCount()]).toEqual(["closed", 1, 1, 0]);
});

test.each([401, 429, 500, 503])("a %i is tried again", async (status) => {
  const { live, accept } = scriptedLive();
  (await accept(null)).refuse(status);
  await accept();
  expect(live.status).toBe("open");
});

test("an expired token is renewed each time, unless the new one is refused too", async () => {
  let issued = 0;
  const statuses = {};
  const { live, sockets, accept } = scriptedLive({ token: () => `t${++issued}`, statuses });
  (await accept()).close();
  for (const expired of [{ t1: 401 }, { t2: 401 }, { t3: 401, t4: 401 }]) {
    const socket = await accept();
    Object.assign(statuses, expired);
    socket.refuse(401);
  }
  await pass(60);
  expect(sockets.map(ticketOf)).toEqual(["for-t1", "for-t1", "for-t2", "for-t3"]);
  expect(live.status).toBe("closed");
});

test("a ticket that cannot be had during an outage is asked for again, quietly", async () => {
  const statuses = { key: 503 };
  const { live, errors, accept } = scriptedLive({ statuses });
  await pass(30);
  statuses.key = 200;
  await accept();
  expect([live.status, errors]).toEqual(["open", []]);
});

test("a socket that is one too many says so, since it may wait for ever", async () => {
  const { errors, accept } = scriptedLive();
  (await accept(null)).refuse(503);
  (await accept(null)).refuse(429, "close one");
  expect(errors).toMatchObject([{ status: 429, message: "close one" }]);
});

test("a token that cannot be fetched is reported, and asked for again", async () => {
  const token = vi.fn().mockRejectedValueOnce(new Error("login is down")).mockResolvedValue("fresh");
  const { live, errors, accept } = scriptedLive({ token });
  await accept();
  expect(errors).toMatchObject([{ message: expect.stringContaining("login is down") }]);
  expect(live.status).toBe("open");
});

test("a refusal that leaves the socket open is reported", async () => {
  const { live, errors, accept } = scriptedLive();
  const socket = await accept();
  socket.say({ type: "error", status: 422, detail: "at: not a point" });
  expect(socket.sent).toEqual([{ type: "ping" }]);
  socket.say({ type: "pong" });
  expect(errors).toMatchObject([{ status: 422, message: "at: not a point" }]);
  expect(live.status).toBe("open");
});

test("a probe is sent back, and a message from a newer server is passed over", async () => {
  const { errors, accept } = scriptedLive();
  const socket = await accept();
  socket.say({ type: "weather" });
  socket.say({ type: "probe", id: "p1" });
  expect([socket.sent, errors]).toEqual([[{ type: "probe", id: "p1" }], []]);
});

test("a quiet socket is pinged, and one that does not answer is replaced", async () => {
  const { sockets, accept } = scriptedLive();
  const socket = await accept();
  await pass(31);
  socket.say({ type: "pong" });
  await pass(30);
  expect([socket.sent, sockets.length]).toEqual([[{ type: "ping" }, { type: "ping" }], 1]);
  await pass(16);
  expect(sockets).toHaveLength(2);
});

test("closing between sockets dials no more, and leaves no timer", async () => {
  const { live, sockets, accept } = scriptedLive();
  (await accept()).close();
  live.close();
  await pass(1);
  expect([sockets.length, vi.getTimerCount()]).toEqual([1, 0]);
});

test("once a listener has closed it, the rest of the frame is not told", async () => {
  const { live, accept } = scriptedLive();
  const heard = [];
  live.on("event", () => live.close());
  live.on("event", ({ seq }) => heard.push(seq));
  live.on("status", (status) => heard.push(status));
  await accept(snapshot({ events: [{ seq: 1 }, { seq: 2 }] }));
  expect(heard).toEqual(["open", "closed"]);
});

test("a listener that throws costs the others nothing", async () => {
  const logged = vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const { live, accept } = scriptedLive();
  const heard = [];
  live.on("event", ({ seq }) => seq === 1 && JSON.parse("{"));
  live.on("event", ({ seq }) => heard.push(seq));
  await accept(snapshot({ events: [{ seq: 1 }, { seq: 2 }] }));
  expect(heard).toEqual([1, 2]);
  expect(logged).toHaveBeenCalledWith(expect.any(SyntaxError));
});

test("a runtime with no WebSocket is told where to get one", () => {
  vi.stubGlobal("WebSocket", undefined);
  const scene = new TownsfolkClient({ url: "http://127.0.0.1", token: "key" }).scene("town");
  expect(() => scene.live()).toThrow('import { WebSocket } from "ws"');
  vi.unstubAllGlobals();
});

test("closing between two attempts leaves no timer to keep Node alive", async () => {
  const { live, sockets, accept } = scriptedLive();
  for (let attempt = 0; attempt < 10; attempt++) (await accept(null)).close();
  await pass(1);
  live.close();
  expect(vi.getTimerCount()).toBe(0);
  await pass(60);
  expect(sockets).toHaveLength(10);
});
