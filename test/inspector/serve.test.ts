import { Hono } from "hono";
import { expect, test } from "vitest";
import { files } from "../../workers/inspector/files.generated.js";
import { inspector } from "../../workers/inspector/serve.ts";

const app = new Hono({ strict: false }).route("/npcs", inspector);

test("the page and every file that it names are served, under any prefix", async () => {
  const address = "http://localhost/npcs/inspector";
  const html = await (await app.request(address)).text();
  const links = Array.from(html.matchAll(/(?:href|src)="(.+?)"/g), ([, link]) => new URL(link, address));
  const answers = await Promise.all(links.map((link) => app.request(link)));
  expect(answers.map(({ status, headers }) => `${status} ${headers.get("Content-Type")}`)).toEqual([
    "200 image/svg+xml; charset=utf-8",
    "200 text/css; charset=utf-8",
    "200 text/javascript; charset=utf-8",
  ]);
});

test("the policy allows nothing inline, nothing from elsewhere, and no framing", async () => {
  const policy = (await app.request("/npcs/inspector")).headers.get("Content-Security-Policy");
  expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(new Set(policy.match(/(?<=-src )[^;]+/g))).toEqual(new Set(["'none'", "'self'"]));
});

test("a trailing slash leads to the page", async () => {
  const address = "http://localhost/npcs/inspector/";
  const { headers } = await app.request(address);
  expect(new URL(headers.get("Location"), address).pathname).toBe("/npcs/inspector");
});

test("a browser that has a file is not sent it again", async () => {
  const { headers } = await app.request("/npcs/inspector/app.js");
  const again = await app.request("/npcs/inspector/app.js", {
    headers: { "If-None-Match": `W/${headers.get("ETag")}` },
  });
  expect(again.status).toBe(304);
});

test.each(["nothing.js", "constructor", "__proto__"])("there is no file %s", async (name) => {
  expect((await app.request(`/npcs/inspector/${name}`)).status).toBe(404);
});

test("the page's scripts leave out zod, which breaches the policy as it loads", () => {
  expect(Object.keys(files).filter((name) => files[name].includes("ZodError"))).toEqual([]);
});

test("CodeMirror is in a file of its own, which only the editor asks for", async () => {
  const read = async (name) => (await app.request(`/npcs/inspector/${name}`)).text();
  const script = await read("app.js");
  const [, chunk] = /import\("\.\/(.+?)"\)/.exec(script);
  expect([script, await read(chunk)].map((text) => text.includes("cm-scroller"))).toEqual([false, true]);
});
