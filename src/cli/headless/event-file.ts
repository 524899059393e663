import { closeSync, openSync, writeFileSync } from "node:fs";
import type { SceneEvent } from "../../../schemas/events.ts";
import { usingFile } from "../files.ts";

const BATCH = 4_096;

/** JSON Lines, written as the run goes, since a long run has more events than memory holds. */
export class EventFile {
  readonly #descriptor: number;
  #lines: string[] = [];

  constructor(readonly file: string) {
    this.#descriptor = usingFile("write", file, () => openSync(file, "w"));
  }

  add(event: SceneEvent): void {
    if (this.#lines.push(`${JSON.stringify(event)}\n`) >= BATCH) this.#flush();
  }

  close(): void {
    this.#flush();
    closeSync(this.#descriptor);
  }

  #flush(): void {
    usingFile("write", this.file, () => writeFileSync(this.#descriptor, this.#lines.join("")));
    this.#lines = [];
  }
}
