import type { Env } from "./town.ts";

/** Stands in for a language model. A real one, such as `env.AI.run(...)`, goes here and takes the same `signal`. */
export async function writeLine(env: Env, eggs: number, signal: AbortSignal): Promise<string> {
  await scheduler.wait(200, { signal });
  if (env.MODEL === "down") throw new Error("the model is down");
  return eggs > 0 ? `Is that ${eggs} eggs? I'll take the lot.` : "No eggs yet? I can wait.";
}
