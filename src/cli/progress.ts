const WIDTH = 30;

/** A bar on standard error, drawn only for a terminal. */
export class Progress {
  #percent = -1;

  constructor(
    readonly total: number,
    private readonly label = "",
  ) {}

  show(done: number): void {
    // A run ends on a whole tick, which may be past its total.
    const percent = done < this.total ? Math.floor((100 * done) / this.total) : 100;
    if (!process.stderr.isTTY || percent <= this.#percent) return;
    this.#percent = percent;
    const filled = Math.round((WIDTH * percent) / 100);
    process.stderr.write(`\r${this.label}${"█".repeat(filled)}${"░".repeat(WIDTH - filled)} ${percent}%`);
  }

  clear(): void {
    if (this.#percent >= 0) process.stderr.write("\r\x1b[K");
  }
}
