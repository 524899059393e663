import { expect, test } from "vitest";
import { extensions } from "../../examples/index.ts";
import { play, withDuration } from "../../src/cli/headless/play.ts";
import { loadWorld } from "../../src/world/load.ts";
import { textOf } from "./example.ts";

test.each(["market-street", "guard", "deathmatch", "units", "homestead"])(
  "%s has no warning, and runs for a game day with no error or finding",
  async (name) => {
    const world = loadWorld(textOf(name), extensions);
    const { tally, problems } = await play(world, withDuration({ commands: [] }, 1440), {});
    expect([world.warnings, tally.errors, problems]).toEqual([[], [], []]);
  },
);
