import fc from "fast-check";
import { expect, test } from "vitest";
import { SCENE_ROUTES } from "../../../workers/api/routes.ts";
import { sceneOf, stateOf, until } from "../../host/support/scenes.ts";
import { watch } from "../../host/support/sockets.ts";
import { damaged, runs } from "../fuzz/damage.ts";
import { inn, innCommands } from "../support/inn.ts";

/** The test Worker has no tasks. */
const world = { ...inn, behaviours: { ...inn.behaviours, count: { priority: 1, steps: [{ wait: 9 }] } } };

const evenly = (...arbitraries) => fc.noBias(fc.oneof(...arbitraries));
const documentOf = (good) => damaged(good, [good, innCommands]).map(({ document }) => document);
const cutShort = (documents) =>
  fc.tuple(documents, fc.nat(60)).map(([document, length]) => JSON.stringify(document).slice(0, length));

const awkward = fc.constantFrom("mara", "counter", "", "%", "%00", "%ff", "%E2%80%A8", "__proto__", "x".repeat(129));
const queryPart = fc.tuple(
  fc.constantFrom("limit", "after", "agent", "from", "to", "force", "dryRun", "by", "__proto__"),
  fc.constantFrom("", "0", "-1", "1e99", "0.5", "1,1", "1e9,1e9", "NaN,1", "true", "%", "mara"),
);
const OTHER_BODIES = {
  advance: { seconds: 0.2 },
  patchScene: { clock: { paused: false, speed: 2 }, shared: { served: 1 } },
};

function requestsFor({ method, path, command, name }) {
  const good = innCommands.find(({ type }) => type === command) ?? { agent: "mara", entity: "counter" };
  const body = OTHER_BODIES[name] ?? good.body ?? { to: "elsewhere" };
  const bodies = fc.oneof({ weight: 6, arbitrary: documentOf(body) }, cutShort(fc.constant(body)), fc.uint8Array());
  return fc
    .tuple(awkward, fc.array(queryPart, { maxLength: 2 }), bodies, fc.nat(3))
    .map(([id, query, sent, luck]) => [
      method,
      path.replace("/v1/scenes/:scene", "").replace(/:(\w+)/g, (_, key) => (luck === 0 ? id : good[key]) ?? "mara") +
        (method === "GET" || luck === 1 ? `?${query.map((part) => part.join("=")).join("&")}` : ""),
      method === "GET" ? undefined : sent,
    ]);
}

test("a damaged request is never a 500, and changes nothing if it is refused", async () => {
  const scene = await sceneOf(world);
  // A whole world or save is damaged in test/robust/fuzz, and a journey would end at a time of its own.
  const routes = SCENE_ROUTES.filter(({ name }) => !["putWorld", "deleteScene", "travel"].includes(name));
  let before = await scene.get("/save");
  for (const [method, path, body] of fc.sample(evenly(...routes.map(requestsFor)), runs(150))) {
    const { status } = await scene.send(method, path, body);
    const what = `${method} ${path} ${JSON.stringify(body)}`;
    expect(status, what).toBeLessThan(500);
    if (method === "GET") continue;
    const after = await scene.get("/save");
    if (status >= 400) expect(after, what).toEqual(before);
    before = after;
  }
  expect((await scene.peek()).logs.join()).not.toContain("unexpected error");
});

const MESSAGES = [
  ...innCommands.map((command, id) => ({ type: "command", id, command, idempotencyKey: `key${id}` })),
  { type: "move", at: [9.6, 4.5], facing: 90, player: "ana" },
  { type: "move", at: [9.6, 4.5] },
  { type: "watch", area: [0, 0, 9, 9] },
  { type: "probe", id: "p" },
];
const someMessage = evenly(...MESSAGES.map(documentOf));
const messages = fc.oneof({ weight: 6, arbitrary: someMessage }, cutShort(someMessage), fc.jsonValue({ maxDepth: 2 }));

/** Under an id that no damaged message can have. */
async function allAnswered(socket) {
  socket.send({ type: "command", id: "the last", command: { type: "elect", agent: "nobody at all" } });
  await until(() => socket.messages.some(({ id }) => id === "the last"));
}

test("a damaged socket message is never a 500, and the socket goes on", async () => {
  const scene = await sceneOf(world);
  const socket = await watch(scene);
  for (const message of fc.sample(messages, runs(400))) socket.send(message);
  socket.ws.send(Buffer.from([0xff, 0xfe]));
  await allAnswered(socket);
  const statuses = new Set(socket.messages.map(({ status }) => status));
  expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 404, 422]));
  expect([...statuses].filter((status) => status >= 500)).toEqual([]);
});

test("no message from a token that may only watch changes the scene", async () => {
  const scene = await sceneOf(world);
  const before = await stateOf(scene);
  const sample = fc.sample(messages, runs(120));
  while (sample.length > 0) {
    // A token of its own for each few, so that the limit on rates does not refuse them unread.
    const socket = await watch(scene, { as: await scene.token({ scopes: ["watch"] }) });
    for (const message of sample.splice(0, 15)) socket.send(message);
    await allAnswered(socket);
    expect(socket.messages.filter(({ status }) => status < 400 || status >= 500)).toEqual([]);
    socket.ws.close();
  }
  expect(await stateOf(scene)).toEqual(before);
});
