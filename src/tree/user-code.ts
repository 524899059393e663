import type { Json } from "../../schemas/common.ts";
import { asData } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";

/** Values are shared and never changed in place, so users' code gets its own. */
export const copy = <T>(value: T): T => (typeof value === "object" ? structuredClone(value) : value);

/** A value from users' code, as it would come back from a checkpoint. */
export function asJson(value: unknown): Json {
  if (value instanceof Promise) throw new Mistake("it cannot be async; use an `order` for work that takes real time");
  if (typeof value === "number" && !Number.isFinite(value)) throw new Mistake(`${value} is not a finite number`);
  if (typeof value === "number") return value + 0;
  return typeof value === "boolean" ? value : asData(JSON.parse(JSON.stringify(value) ?? "null"));
}

/** Runs users' code, so that whatever it throws fails only what called it. */
export function guarded<T>(what: string, run: () => T): T {
  try {
    const result = run();
    if (result instanceof Promise) asJson(result.catch(() => {}));
    return result;
  } catch (error) {
    const message = (error instanceof Error ? error.message : String(error)).slice(0, 500);
    throw new Mistake(`${what}${error instanceof Mistake ? "" : " threw"}: ${message}`);
  }
}

export const callUser = (what: string, call: (...args: Json[]) => unknown, args: Json[]): Json =>
  guarded(what, () => asJson(call(...args.map(copy))));
