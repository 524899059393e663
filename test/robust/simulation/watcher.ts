import type { Socket } from "../../../workers/core/platform.ts";
import type { SimulatedObject } from "./simulated-object.ts";

/** A game that watches a scene, and holds it to what docs/protocol.md promises of epochs. */
export class Watcher {
  /** The first promise that was broken. A throw would be caught by the host. */
  complaint: string | undefined;
  readonly #told = new Map<string, string>();
  #seen: { epoch: string; seq: number } | undefined;
  #socket: Socket | undefined;

  constructor(
    readonly scene: string,
    readonly object: SimulatedObject,
  ) {}

  get isOpen(): boolean {
    return this.object.sockets.has(this.#socket);
  }

  get epoch(): string | undefined {
    return this.#seen?.epoch;
  }

  open(): void {
    if (this.isOpen) return;
    const { object } = this;
    let attachment: string | undefined;
    const socket: Socket = {
      send: (text) => this.isOpen && object.isAudible && this.#take(JSON.parse(text)),
      close: () => object.sockets.delete(socket),
      setAttachment: (text) => (attachment = text),
      getAttachment: () => attachment,
    };
    const { host } = object;
    this.#socket = socket;
    object.sockets.add(socket);
    void host.sockets.opened(socket, { scene: this.scene, query: { ...this.#seen } });
  }

  close(): void {
    if (!this.isOpen) return;
    const { host } = this.object;
    this.#socket.close(1000);
    host.sockets.closed(this.#socket);
  }

  #take(message): void {
    const { object } = this;
    const socket = this.#socket;
    if (message.type === "probe") {
      object.cloud.after(0, () => this.isOpen && object.host.sockets.received(socket, JSON.stringify(message)));
    }
    if (message.type !== "snapshot" && message.type !== "frame") return;
    const { epoch, seq, events = [] } = message;
    for (const event of events) {
      const [name, text] = [`event ${event.seq} of epoch ${epoch}`, JSON.stringify(event)];
      const first = this.#told.get(name) ?? text;
      if (first !== text) this.complaint ??= `${name} was ${first}, and is now ${text}`;
      this.#told.set(name, text);
    }
    if (epoch === this.epoch && seq < this.#seen.seq) this.complaint ??= `epoch ${epoch} went back to event ${seq}`;
    if (message.type === "frame" || message.resumed) {
      const expected = Array.from({ length: seq - this.#seen.seq }, (_, i) => this.#seen.seq + i + 1).join();
      const got = events.map((event) => event.seq).join();
      if (epoch !== this.#seen.epoch || got !== expected) {
        this.complaint ??= `after ${JSON.stringify(this.#seen)} came a ${message.type} of ${epoch} at ${seq} with [${got}]`;
      }
    }
    this.#seen = { epoch, seq };
  }
}
