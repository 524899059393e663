// Holds the engine to the events that release 0.1.0 gave. Each folder of test/fixtures/examples has a frozen copy of an
// example world, a script of commands, and a digest of the events of each ten scene seconds.
//
// Only the fix of a fault may change a digest, and its commit says which fault. Never edit a world or a script.
//   To see what changed: run this file with EVENTS=some/folder before and after your change, and diff the two folders.
//   To renew the digests: npx vitest run test/examples/frozen.test.ts --update
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createScene } from "../../src/index.ts";
import { search } from "../fixtures/examples/guard/search.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures/examples", import.meta.url));
const SECONDS_PER_DIGEST = 10;

test.each(readdirSync(FIXTURES))("%s gives the events that it always gave", async (name) => {
  const events = play(name);
  if (process.env.EVENTS) {
    mkdirSync(process.env.EVENTS, { recursive: true });
    writeFileSync(join(process.env.EVENTS, `${name}.jsonl`), events.map(lineOf).join(""));
  }
  await expect(digestsOf(events)).toMatchFileSnapshot(join(FIXTURES, name, "digests.txt"));
});

function play(name) {
  const read = (file) => readFileSync(join(FIXTURES, name, file), "utf8");
  const world = parse(read("world.yaml"));
  if (world.map.tiled) world.map.tiled = read(world.map.tiled);
  return createScene(world, { tasks: { search } }).replay(read("script.yaml")).events();
}

/** Leaves out `seq`, so that one new event changes one digest, and sorts the keys, whose order means nothing. */
const lineOf = ({ seq: _, ...event }) => `${JSON.stringify(Object.fromEntries(Object.entries(event).sort()))}\n`;

function digestsOf(events) {
  const stretches = new Map();
  for (const event of events) {
    const from = Math.floor(event.t / SECONDS_PER_DIGEST) * SECONDS_PER_DIGEST;
    stretches.set(from, [...(stretches.get(from) ?? []), lineOf(event)]);
  }
  return Array.from(stretches, ([from, lines]) => {
    const digest = createHash("sha256").update(lines.join("")).digest("hex").slice(0, 16);
    return `from ${from} s: ${lines.length} events, ${digest}\n`;
  }).join("");
}
