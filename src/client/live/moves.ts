import type { ClientMessage } from "../../../schemas/live.ts";

type Move = Extract<ClientMessage, { type: "move" }>;

const SEND_INTERVAL_MS = 100;

/** Takes a move on every drawn frame, and sends only each player's latest, ten times a second. */
export class Moves {
  readonly #unsent = new Map<string | undefined, Move>();
  /** The last move of the token's own player. */
  #own: Move | undefined;
  #throttle: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transmit: (move: Move) => boolean) {}

  add(move: Move): void {
    if (move.player === undefined) {
      if (JSON.stringify(move) === JSON.stringify(this.#own)) return;
      this.#own = move;
    }
    this.#unsent.set(move.player, move);
    if (this.#throttle === undefined) this.flush();
  }

  flush(): void {
    if (this.#unsent.size === 0) return;
    for (const [player, move] of this.#unsent) {
      if (!this.transmit(move)) return;
      this.#unsent.delete(player);
    }
    clearTimeout(this.#throttle);
    this.#throttle = setTimeout(() => {
      this.#throttle = undefined;
      this.flush();
    }, SEND_INTERVAL_MS);
  }

  /** Called on a new socket, since the last move may have been lost with the old socket. */
  resend(): void {
    if (this.#own) this.#unsent.set(undefined, this.#own);
    this.flush();
  }

  /** Called when the server has corrected the player's position, which makes the player's later moves invalid. */
  forgetOwn(): void {
    this.#own = undefined;
    this.#unsent.delete(undefined);
  }
}
