import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { parse } from "yaml";
import { Camera } from "../../inspector/map/camera.ts";
import { newPage } from "./chromium.ts";
import { startServer, type TestServer } from "./server.ts";

export const SHOP = `# A shop, with a clock that moves only when it is told to.
clock: { mode: manual }
blackboard: { coins: 3 }
interrupts:
  kinds:
    Busker: { weight: 0.5, patience: 2 }   # lighter than work
    Alarm: { tier: urgent, weight: 1, agentCooldown: 600 }
jobs:
  porter:
    duties:
      # There and back
      - name: haul
        steps:
          - { goTo: dock }
          - { goTo: [1.5, 3.5] }
      - { name: check, on: Alarm, steps: [{ play: jump, for: 1 }] }
needs:
  rest: { level: 0.3, methods: [{ steps: [{ idle: 5 }] }] }
reactions:
  - { on: Busker, steps: [{ play: clap, for: 30 }] }
archetypes:
  porter: { job: porter, needs: [rest], speed: 0.5 }
map:
  rows: ["................", "................", "................", "................", "................", "####............"]
entities:
  - { id: dock, at: [14.5, 3.5] }
agents:
  - { id: ada, archetype: porter, at: [1.5, 3.5] }
`;

export const exampleText = (name: string) =>
  readFileSync(new URL(`../../examples/${name}/world.yaml`, import.meta.url), "utf8");

/** An example's world, with a clock that moves only when it is told to. */
export function example(name: string) {
  const world = parse(exampleText(name));
  return JSON.stringify({ ...world, clock: { ...world.clock, mode: "manual" } });
}

const SIZE = [16, 6];

/** Starts a server for the tests of one file. */
export function useInspector() {
  let server: TestServer;
  let scenes = 0;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  /** A page on which a breach of the content security policy, or the key in a request's address, fails the test. */
  async function browse(fragment: string) {
    const page = await newPage({ viewport: { width: 1440, height: 900 } });
    const faults: string[] = [];
    const check = (url: string) => url.includes(server.key) && faults.push(url);
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => check(request.url()));
    page.on("websocket", (socket) => check(socket.url()));
    onTestFinished(() => expect(faults).toEqual([]));
    await page.goto(`${server.url}/inspector#${fragment}`);
    return page;
  }

  /** A new scene, open on a new page. */
  async function open(world = SHOP, fragment = "") {
    const id = `scene-${++scenes}`;
    await server.client.scene(id).put(world);
    return openTab(id, fragment);
  }

  /** A scene that exists, on a new page. */
  async function openTab(id: string, fragment = "") {
    const scene = server.client.scene(id);
    const page = await browse(`key=${server.key}&scene=${id}&${fragment}`);
    const map = page.getByRole("application");
    await map.waitFor();
    return {
      id,
      scene,
      page,
      map,
      region: (name: string) => page.getByRole("region", { name, exact: true }),
      press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
      /** Where a place of the shop, or of a map of another `size`, is on the page, once the map has drawn all that it knows. */
      async pixelOf(x: number, y: number, size = SIZE) {
        await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
        const box = await map.boundingBox();
        const camera = Object.assign(new Camera(), { width: box.width, height: box.height });
        camera.fit([[0, 0], size]);
        const [left, top] = camera.toScreen([x, y]);
        return [box.x + left, box.y + top] as const;
      },
    };
  }

  return { open, openTab, browse, server: () => server };
}

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 100 });

/** Waits until some text is in an element. */
export const shows = (element, text: string | RegExp) => eventually(() => element.innerText()).toMatch(text);

export const textOf = (page) => page.getByLabel("The world's text");

/** CodeMirror draws only the lines in view, so the whole text is read from its state. */
export const draftText = (page) => textOf(page).evaluate((content) => content.cmTile.view.state.doc.toString());

export const says = (page, text: string) => eventually(() => draftText(page)).toBe(text);

export async function typeText(page, text: string) {
  await textOf(page).press("Control+a");
  await page.keyboard.insertText(text);
}

export async function enter(page, label: string, value: string) {
  const box = page.getByLabel(label, { exact: true }).last();
  await box.fill(value);
  await box.press("Enter");
}

export async function applyDraft({ page, press }) {
  await press("Review and apply");
  await press("Apply");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}
