import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { createScene } from "../../src/index.ts";
import { project } from "../package/project.ts";
import { blocksOf, PAGES } from "./pages.ts";

const tutorial = PAGES.filter(({ file }) => file === "docs/tutorial.md");
const blocks = (info) => blocksOf(info, tutorial).map(({ code }) => code);

test("the tutorial's village does what the tutorial says", async () => {
  const { townsfolk, read, write, vitest } = project();
  await townsfolk("init");
  const [schedule, house, memory] = blocks("yaml part").map((code) => parse(code));
  let world = parse(read("world.yaml"));
  const running = createScene(world);

  /** As under `townsfolk dev`, each edit is a live update that needs no force. */
  function save(sections) {
    world = { ...world, ...sections };
    write("world.yaml", stringify(world));
    running.advance(100).apply({ type: "updateWorld", body: parse(read("world.yaml")) });
    expect(running.warnings).toEqual([]);
  }

  save(schedule);
  save({ map: undefined, ...house });
  expect(await townsfolk("run", "--for", "7d", "--strict")).toMatchObject({
    code: 0,
    out: expect.stringContaining(blocks("text")[0]),
  });

  save(memory);
  write("test/world.test.ts", read("test/world.test.ts") + blocks("ts").at(-1));
  expect(await vitest()).toMatchObject({ code: 0, out: expect.stringMatching(/Tests +4 passed/) });
});
