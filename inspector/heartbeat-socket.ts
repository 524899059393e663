const INTERVAL_MS = 2_000;
/** The platform answers this exact text by itself, so a ping neither wakes the scene nor is billed as time. */
const PING = '{"type":"ping"}';
const ABNORMAL_CLOSURE = 1006;

/**
 * A socket that gives up on a silent server within eight seconds. The client's own watchdog allows a game 45, which is
 * too long for a page to say "Live". The count starts with the first message, since a large snapshot may take a while.
 */
export class HeartbeatSocket extends WebSocket {
  #silentIntervals = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(url: string | URL, protocols?: string | string[]) {
    super(url, protocols);
    this.addEventListener("message", () => {
      this.#silentIntervals = 0;
      this.#timer ??= setInterval(() => this.#check(), INTERVAL_MS);
    });
  }

  #check(): void {
    this.#silentIntervals++;
    if (this.readyState !== WebSocket.OPEN) clearInterval(this.#timer);
    else if (this.#silentIntervals === 2) this.send(PING);
    else if (this.#silentIntervals > 3) {
      this.close();
      // The browser would wait for the server's side of the closing handshake before it said so.
      this.dispatchEvent(new CloseEvent("close", { code: ABNORMAL_CLOSURE }));
    }
  }
}
