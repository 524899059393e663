import { expect, test } from "vitest";
import openapi from "../../schemas/generated/openapi.json" with { type: "json" };
import { TownsfolkClient } from "../../src/client/index.ts";

/** These give another client, and send nothing. `live` is a socket, which gets its own tickets. */
const NOT_CALLS = ["constructor", "scene", "agent", "entity", "live"];

function callsOf(object) {
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.prototype ? [] : [...Object.getOwnPropertyNames(prototype), ...callsOf(prototype)];
}

test("there is a call for every route, and a route for every call", async () => {
  const sent = new Set();
  const fetch = async (url, { method }) => {
    sent.add(`${method} ${new URL(url).pathname}`);
    return Response.json({});
  };
  const client = new TownsfolkClient({ url: "http://127.0.0.1", token: "key", fetch });
  const [scene, own] = [client.scene("ID"), client.agent("ID")];
  for (const object of [client, scene, scene.agent("ID"), scene.entity("ID"), own, own.scene, own.scene.entity("ID")]) {
    for (const name of callsOf(object)) if (!NOT_CALLS.includes(name)) await object[name]("ID");
  }

  const routes = Object.entries(openapi.paths)
    .filter(([path]) => !/\/(live|tickets)$/.test(path))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replaceAll(/\{\w+\}/g, "ID")}`),
    );
  expect([...sent].sort()).toEqual(routes.sort());
});
