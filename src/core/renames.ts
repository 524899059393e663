import { NOTHING, own } from "./value.ts";

/** Translates older names into those of one section of a world, by the world's `renamed`. */
export class Renames {
  constructor(
    private readonly newNames: Readonly<Record<string, string | null>> = NOTHING,
    private readonly declared: object,
  ) {}

  has(name: string): boolean {
    return Object.hasOwn(this.declared, name);
  }

  /**
   * The name now, or null if its data is dropped on purpose. A scene may sleep through several renames, so a chain is
   * followed to its end. A name that leads to nothing declared is left as it is.
   */
  of(old: string): string | null {
    const seen = new Set<string>();
    let name: string | null | undefined = old;
    while (typeof name === "string" && !this.has(name) && !seen.has(name)) {
      seen.add(name);
      name = own(this.newNames, name);
    }
    return name === null || (name !== undefined && this.has(name)) ? name : old;
  }

  /** The same values under their new names. A value whose new name is already taken keeps its old name. */
  record<T>(values: Readonly<Record<string, T>>): Record<string, T> {
    if (this.newNames === NOTHING) return values;
    const renamed = new Map<string, T>();
    for (const [old, value] of Object.entries(values)) {
      const name = this.of(old);
      if (name !== null) renamed.set(Object.hasOwn(values, name) || renamed.has(name) ? old : name, value);
    }
    return Object.fromEntries(renamed);
  }

  /** The names of an older world that are not declared, renamed or dropped on purpose in this one. */
  lostOf(older: Readonly<Record<string, unknown>>): Set<string> {
    return new Set(Object.keys(this.record(older)).filter((name) => !this.has(name)));
  }
}
