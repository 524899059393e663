import { expect, test } from "vitest";
import { extensions } from "../../examples/index.ts";
import { createScene } from "../../src/index.ts";
import { textOf } from "./example.ts";

test.each(["market-street", "guard", "deathmatch", "units", "homestead"])(
  "%s has no warning, and runs for a game day with no error",
  (name) => {
    const scene = createScene(textOf(name), extensions);
    const errors = [];
    scene.listen((event) => event.type === "error" && errors.push(event));
    scene.advance(1440);
    expect([scene.warnings, errors]).toEqual([[], []]);
  },
);
