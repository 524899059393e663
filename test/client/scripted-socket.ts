import { onTestFinished, vi } from "vitest";
import { TownsfolkClient } from "../../src/client/index.ts";
import { snapshot } from "./messages.ts";

/** A `Live` on fake time, with the test playing the server's end of each socket. */
export function scriptedLive({ token = "key", statuses = {}, ...options } = {}) {
  vi.useFakeTimers();
  const sockets = [];

  class ScriptedSocket extends EventTarget {
    readyState = 0;
    sent = [];

    constructor(
      readonly url,
      readonly protocols,
    ) {
      super();
      sockets.push(this);
    }

    send(text) {
      this.sent.push(JSON.parse(text));
    }

    close(code = 1006) {
      this.readyState = 3;
      this.dispatchEvent(Object.assign(new Event("close"), { code, reason: "" }));
    }

    say(message) {
      this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
    }

    refuse(status, detail = "refused") {
      this.say({ type: "error", status, detail });
      this.close(4000 + status);
    }
  }

  /** Answers each request for a ticket with the credential's own name, unless it is listed in `statuses`. */
  async function fetch(_url, { headers }) {
    const credential = headers.get("Authorization").slice("Bearer ".length);
    const status = statuses[credential] ?? 200;
    return Response.json({ ticket: `for-${credential}`, detail: "the reason" }, { status });
  }

  const client = new TownsfolkClient({ url: "https://127.0.0.1", token, fetch, WebSocket: ScriptedSocket });
  const live = client.scene("town").live(options);
  const errors = [];
  live.on("error", (error) => errors.push(error));
  onTestFinished(() => {
    live.close();
    vi.useRealTimers();
  });

  /** Lets time pass until the client dials, and opens that socket. */
  async function accept(first = snapshot()) {
    while (sockets.at(-1)?.readyState !== 0) {
      await vi.advanceTimersToNextTimerAsync();
      await pass(0);
    }
    const socket = sockets.at(-1);
    socket.readyState = 1;
    socket.dispatchEvent(new Event("open"));
    if (first) socket.say(first);
    return socket;
  }

  return { live, sockets, errors, accept };
}

export const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
