/** What the snippets of each page take for granted. */
export const GIVEN = {
  "README.md": "declare const url: string, token: string;",
  "docs/client.md": `
    declare function fetchToken(): Promise<string>;
    declare function drawPerson(id: string, x: number, y: number, facing: number, animation?: string | null): void;
    declare function writeLine(topic: unknown, options: { signal: AbortSignal }): Promise<string>;
    declare const hero: { x: number; y: number };
    declare const user: { id: string };`,
  "docs/events.md": `
    declare const live: import("townsfolk/client").Live;
    declare function playSound(agent: string, animation: string | null): void;`,
  "docs/levels.md": `
    declare const live: import("townsfolk/client").Live;
    declare const hero: { position: { x: number; y: number; z: number } };
    declare function modelOf(id: string): { position: { copy(to: typeof hero.position): void }; rotation: { y: number } };`,
  "docs/talk.md": `
    declare const live: import("townsfolk/client").Live;
    declare function showBubble(agent: string, text: string): void;
    declare function showDialogue(text: string, choices: { id: string }[], closed: AbortSignal): Promise<string>;`,
  "docs/history.md": `declare const client: import("townsfolk/client").TownsfolkClient;`,
  "docs/handlers.md": "declare function writeLine(env: unknown, topic: unknown, signal: AbortSignal): Promise<string>;",
  "docs/templates.md": "declare function playerOf(request: Request): Promise<string>;",
  "docs/tutorial.md": `
    import { createScene } from "townsfolk";
    import { expect, test } from "vitest";
    import { extensions } from "../src/extensions.ts";
    import world from "../world.yaml?raw";
    declare const town: import("townsfolk/worker").Townsfolk;`,
};

/** The user's own files, which snippets import. */
export const MODULES = `
  declare module "*.yaml" { const text: string; export default text; }
  declare module "*/marta.json" { const story: Record<string, unknown>; export default story; }
  declare module "*?raw" { const text: string; export default text; }
  declare module "*/extensions.ts" { export const extensions: import("townsfolk").Extensions; }
`;
