import { expect, test } from "vitest";
import templateTest from "../../template/test/world.test.ts?raw";
import template from "../../template/world.yaml?raw";
import { project } from "../package/project.ts";
import { blocksOf, PAGES } from "./pages.ts";

const tutorial = PAGES.filter(({ file }) => file === "docs/tutorial.md");
const blocks = (info) => blocksOf(info, tutorial).map(({ code }) => code);

test("the tutorial's town does what the tutorial says", async () => {
  const [offers, openingHours] = blocks("text");
  const world = template.slice(0, template.indexOf("interrupts:")) + blocks("yaml part")[0];
  const { townsfolk, write, vitest } = project();
  await townsfolk("init");

  write("world.yaml", world);
  expect((await townsfolk("run", "--for", "1d")).out).toContain(offers);

  write("world.yaml", world.replace("    methods:\n      - steps:\n", openingHours));
  const { code, out } = await townsfolk("run", "--for", "1d");
  expect([code, out.includes("HostUnavailable")]).toEqual([0, false]);

  write("test/world.test.ts", templateTest + blocks("ts")[0]);
  expect(await vitest()).toMatchObject({ code: 0, out: expect.stringMatching(/Tests +4 passed/) });
});
