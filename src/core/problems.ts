import type { Problem, Warning } from "../../schemas/views.ts";
import { LIMITS } from "./limits.ts";
import { Refusal } from "./refusal.ts";

/** Collects the errors and warnings of one input, so that they are reported together. */
export class Problems {
  readonly errors: Problem[] = [];
  readonly warnings: Warning[] = [];

  error(path: string, message: string): void {
    if (this.errors.length >= LIMITS.problems) throw Refusal.invalid(this.errors);
    if (!this.errors.some((e) => e.path === path && e.message === message)) this.errors.push({ path, message });
  }

  warn(code: Warning["code"], path: string, message: string): void {
    if (this.warnings.length >= LIMITS.problems) return;
    if (!this.warnings.some((w) => w.code === code && w.path === path)) this.warnings.push({ code, path, message });
  }

  refuseIfAny(): void {
    if (this.errors.length > 0) throw Refusal.invalid(this.errors);
  }
}

/** Extends a path in a document: `jobs.baker.duties[1]`, or `jobs["night watch"]` for an awkward name. */
export function pathTo(parent: string, ...keys: (string | number)[]): string {
  let path = parent;
  for (const key of keys) {
    if (typeof key === "number") path += `[${key}]`;
    else if (/^[\p{L}\p{M}\p{N}_$-]+$/u.test(key)) path += path ? `.${key}` : key;
    else path += `[${JSON.stringify(key)}]`;
  }
  return path;
}
