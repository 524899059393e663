import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
/** With no GPU, emulated WebGL would take all of a small machine. */
const CHEAP = ["--disable-gpu", "--disable-3d-apis"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
  const found = process.env.CHROMIUM || onPath;
  if (!found)
    throw new Error("No Chromium on PATH. Install it (apt-get install chromium), or set CHROMIUM to its path.");
  return found;
}

const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

let graphics = CHEAP;

/** For a file whose pages cannot do without WebGL. */
export function useWebGl(): void {
  graphics = SOFTWARE_WEBGL;
}

let browser: Promise<Browser> | undefined;

afterAll(async () => {
  await (await browser)?.close();
});

/** A blank page with storage of its own. It closes with the test, and fails the test if one of its scripts threw. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= chromium.launch({ executablePath: findChromium(), args: [...OFFLINE, ...graphics] });
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const thrown: string[] = [];
  context.on("weberror", (error) => thrown.push(String(error.error().stack)));
  onTestFinished(async () => {
    await context.close();
    expect(thrown).toEqual([]);
  });
  return context.newPage();
}

/** Saves a picture of the page in the folder that SCREENSHOTS names, if it is set. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
