import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, inject, test } from "vitest";
import manifest from "../../package.json";
import { createScene } from "../../src/index.ts";
import { project } from "./project.ts";

// Each name here is a promise to users. Add one with care, and never take one away.
const PUBLIC = {
  ".": {
    values: "Refusal bakeWorld createScene defineWorld node",
    types: `AgentView Command CustomBehaviour EntityView Extensions Json Node OfferResult OrderHandlers OrderView Place Planner Point
      Problem Recording Save Scene SceneEvent SceneOptions Task Warning Why WorldDocument`,
  },
  "./worker": {
    values: "TownsfolkError sceneStub townsfolk",
    types: "EventHandlers SceneStub Townsfolk TownsfolkEnv TownsfolkOptions",
  },
  "./client": {
    values: "TownsfolkClient TownsfolkError fromYUp toYUp",
    types: `AgentClient AgentRoutes AgentView Area CallOptions ClientOptions EntityClient EntityView HistoryView OpenQuestion ReadOptions Json Live LiveAgent
      LiveCommand LiveOptions LiveScene LiveStatus OfferResult OrderHandler OrderView OwnAgentClient Place Point Position
      Problem SceneClient SceneEvent SceneRoutes SceneView Why WorldDocument`,
  },
  "./testing": { values: "startWorker", types: "TestWorker TestWorkerOptions" },
};

const installed = (file) => join(inject("stage"), "node_modules/townsfolk", file);
const words = (text) => text.split(/\s+/).sort();

const bundled = (entry, options = {}) =>
  build({ entryPoints: [installed(entry)], bundle: true, format: "esm", write: false, metafile: true, ...options });

function declaredIn(file) {
  const text = readFileSync(installed(file), "utf8");
  expect(text).not.toMatch(/^export (\*|default)/m);
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) => names.split(","));
  const declared = [...text.matchAll(/^export (?:declare )?(?:type|interface|class|function|const) (\w+)/gm)];
  return [...listed.map((name) => name.trim().split(" ").at(-1)), ...declared.map(([, name]) => name)].filter(Boolean);
}

test("there are four entries, and the world's JSON Schema", () => {
  expect(Object.keys(manifest.exports)).toEqual([...Object.keys(PUBLIC), "./world.schema.json", "./package.json"]);
  expect(JSON.parse(readFileSync(installed(manifest.exports["./world.schema.json"]))).title).toBe("Townsfolk world");
});

test.for(Object.entries(PUBLIC))("%s exports only what is promised", async ([entry, { values, types }]) => {
  const files = manifest.exports[entry];
  const { metafile } = await bundled(files.default, { packages: "external" });
  expect(Object.values(metafile.outputs)[0].exports.sort()).toEqual(words(values));
  expect(declaredIn(files.types).sort()).toEqual(words(`${values} ${types}`));
});

test("a scene shows nothing of the engine", () => {
  const scene = createScene({});
  expect(Object.keys(scene)).toEqual([]);
  expect(Object.getOwnPropertyNames(Object.getPrototypeOf(scene)).sort()).toEqual(
    words(`actionsOf advance advanceAsync agent agents apply batch constructor entities entity events facts id interrupts listen map offer orders path positionOf
      recording replay save summary t warnings why`),
  );
});

test("everything that the package imports is one of its dependencies", async () => {
  const imported = new Set();
  for (const entry of ["index", "worker", "client", "testing", "cli"]) {
    const { metafile } = await bundled(`dist/${entry}.js`, { packages: "external" });
    for (const { path } of Object.values(metafile.outputs)[0].imports) imported.add(/^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  }
  expect([...imported].filter((name) => !name.includes(":")).sort()).toEqual(Object.keys(manifest.dependencies));
});

test("the engine bundles for a browser, and the client brings none of it along", async () => {
  await bundled("dist/index.js", { platform: "browser" });
  const { metafile } = await bundled("dist/client.js", { platform: "browser" });
  expect(Object.keys(metafile.inputs).filter((file) => /zod|yaml/.test(file))).toEqual([]);
});

test("Node can import it or require it, and not reach inside", async () => {
  const { node } = project();
  const time = "createScene({}).advance(3).t";
  expect((await node("-e", `import("townsfolk").then((m) => console.log(m.${time}))`)).out).toBe("3\n");
  expect((await node("-p", `require("townsfolk").${time}`)).out).toBe("3\n");
  expect((await node("-p", 'require("townsfolk/dist/cli.js")')).err).toContain("ERR_PACKAGE_PATH_NOT_EXPORTED");
});
