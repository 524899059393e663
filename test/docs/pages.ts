import { readdirSync, readFileSync } from "node:fs";

const FENCE = /^( *)```(.*)\n([\s\S]*?)^ *```$/gm;

function read(file) {
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const blocks = [...text.matchAll(FENCE)].map(({ 1: indent, 2: info, 3: code, index }) => ({
    file,
    line: text.slice(0, index).split("\n").length,
    info: info.trim(),
    code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
  }));
  return { file, blocks, prose: text.replace(FENCE, "") };
}

const inFolder = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);

/** Each page of the manual, as its fenced blocks and the prose between them. */
export const PAGES = ["README.md", ...inFolder("docs"), ...inFolder("examples")]
  .filter((file) => file.endsWith(".md"))
  .map(read);

export const blocksOf = (info, pages = PAGES) =>
  pages.flatMap(({ blocks }) => blocks).filter((block) => block.info === info);
