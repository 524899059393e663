import { existsSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { PAGES } from "./pages.ts";

const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = ({ file, prose }) =>
  [...prose.replace(/`[^`\n]*`/g, "").matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)/g)].map(([, path, anchor]) => ({
    from: file,
    to: path ? posix.join(posix.dirname(file), path) : file,
    anchor,
  }));

test("every link in the manual leads to a file and a heading that exist", () => {
  const broken = PAGES.flatMap(linksOf).filter(({ to, anchor }) => {
    const page = PAGES.find(({ file }) => file === to);
    return !existsSync(to) || (page && anchor && !anchorsOf(page).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the index lists every page", () => {
  const listed = linksOf(PAGES.find(({ file }) => file === "docs/README.md")).map(({ to }) => to);
  const pages = PAGES.map(({ file }) => file).filter((file) => /^docs\/(?!README)/.test(file));
  expect(pages.filter((file) => !listed.includes(file))).toEqual([]);
});
