import type { ClientMessage, CommandAnswer } from "../../schemas/live.ts";
import type { RateLimiter } from "../access/rate-limiter.ts";
import { UnusedTickets } from "../access/unused-tickets.ts";
import { failureOf, HostRefusal } from "../core/failure.ts";
import { clientKeyFor } from "../core/idempotency.ts";
import { HOST_LIMITS, TOKEN_LIMITS } from "../core/limits.ts";
import type { Platform, Socket } from "../core/platform.ts";
import type { Answer, Failure, SceneAsk, SceneRequest, Success } from "../core/protocol.ts";
import { json } from "../core/protocol.ts";
import { type Admission, type Connection, refuse, stateOf } from "./connection.ts";
import type { Connections } from "./connections.ts";
import { answerTo, askOfCommand, askOfMove, idOf, messageOf, parse } from "./messages.ts";

type Submit = (request: SceneRequest) => Promise<Answer>;

/** Handles incoming socket messages: checks each against the sender's limits, and queues it for the scene in order. */
export class Gateway {
  readonly #platform: Platform;
  readonly #connections: Connections;
  readonly #limiter: RateLimiter;
  readonly #submit: Submit;
  readonly #tickets: UnusedTickets;
  #traffic = { requests: 0, messages: 0 };

  constructor(platform: Platform, connections: Connections, limiter: RateLimiter, submit: Submit) {
    this.#platform = platform;
    this.#connections = connections;
    this.#limiter = limiter;
    this.#submit = submit;
    this.#tickets = new UnusedTickets(platform);
  }

  /** Returns the counts of connections and messages since the last call. */
  takeTraffic() {
    const traffic = this.#traffic;
    this.#traffic = { requests: 0, messages: 0 };
    return traffic;
  }

  issueTicket(): Success {
    return json(this.#tickets.issue());
  }

  async opened(socket: Socket, admission: Admission): Promise<void> {
    const { scene, pass, ticket } = admission;
    const ask: SceneAsk = { type: "join" };
    this.#traffic.requests++;
    try {
      if (ticket !== undefined) this.#tickets.use(ticket);
      this.#checkRoom(admission);
      if (pass) this.#limiter.admit(pass, ask);
    } catch (error) {
      return refuse(socket, failureOf(error, this.#platform.log));
    }
    const connection = this.#connections.add(socket, stateOf(admission));
    connection.saveState();
    const answer = await this.#submit({ scene, ask, pass });
    if (!answer.ok) this.#connections.close(connection, answer);
  }

  closed(socket: Socket): void {
    this.#connections.remove(socket);
  }

  /** Never rejects. */
  async received(socket: Socket, data: string | ArrayBuffer): Promise<void> {
    const connection = this.#connections.get(socket);
    if (!connection) return;
    this.#traffic.messages++;
    let value: unknown;
    try {
      checkSize(data, connection);
      if (connection.hasStoppedReading)
        return this.#disconnect(connection, "this socket has stopped reading; answer its probes");
      value = parse(data);
      await this.#handle(connection, messageOf(value));
    } catch (error) {
      this.#fail(connection, failureOf(error, this.#platform.log), idOf(value));
    }
  }

  /** Awaits nothing before it submits, so messages reach the scene in the order that they were sent. */
  async #handle(connection: Connection, message: ClientMessage): Promise<void> {
    const { scene, pass } = connection.state;
    const admit = (ask?: SceneAsk) => pass && this.#limiter.admit(pass, ask);
    switch (message.type) {
      case "probe": {
        const wasBehind = connection.isBehind;
        if (!connection.confirm(message.id)) admit();
        else if (wasBehind) this.#connections.requestBatch();
        return;
      }
      case "ping":
        admit();
        return connection.send({ type: "pong" });
      case "watch": {
        admit();
        const isWaiting = connection.wanted !== undefined;
        connection.wanted = { area: message.area, map: message.map };
        return isWaiting ? undefined : this.#changeArea(connection);
      }
      case "move": {
        const ask = askOfMove(message, pass);
        admit(ask);
        const answer = await this.#submit({ scene, ask, pass });
        return answer.ok ? undefined : this.#fail(connection, answer);
      }
      case "command": {
        const { id, command, idempotencyKey } = message;
        const ask = askOfCommand(command, pass);
        admit(ask);
        const once = idempotencyKey === undefined ? undefined : clientKeyFor(idempotencyKey, ask, pass);
        return connection.send(answerTo(id, command, await this.#submit({ scene, ask, once, pass })));
      }
    }
  }

  /** Past the allowance a change waits and is not dropped, so that a moving camera ends on its last area. */
  #changeArea(connection: Connection): void {
    const { state, socket, wanted } = connection;
    if (!this.#connections.get(socket)) return;
    if (state.pass && !this.#limiter.mayWatch(state.pass)) {
      this.#platform.clock.after(1000 / TOKEN_LIMITS.watches.perSecond, () => this.#changeArea(connection));
      return;
    }
    Object.assign(state, wanted);
    connection.wanted = undefined;
    if (!this.#connections.hasTimedFrames) this.#connections.requestBatch();
  }

  #fail(connection: Connection, failure: Failure, id?: CommandAnswer["id"]): void {
    const { status, detail, stillAt } = failure;
    const { pass } = connection.state;
    if (id !== undefined) connection.send(answerTo(id, undefined, failure));
    if (status === 401 || status === 413) this.#connections.close(connection, failure);
    else if (pass && this.#limiter.isFlooding(pass)) this.#disconnect(connection, "too many messages were refused");
    else if (stillAt) connection.send({ type: "correction", at: stillAt });
    // A move refused because the scene is busy needs no error: the next move replaces it.
    else if (id === undefined && status !== 429 && status !== 503) connection.send({ type: "error", status, detail });
  }

  #disconnect(connection: Connection, detail: string): void {
    this.#connections.close(connection, { status: 429, detail });
  }

  #checkRoom({ pass }: Admission): void {
    if (this.#connections.size >= HOST_LIMITS.sockets) {
      throw new HostRefusal(429, `a scene takes at most ${HOST_LIMITS.sockets} sockets`);
    }
    if (pass?.grant.player !== undefined && this.#connections.countOf(pass.holder) >= TOKEN_LIMITS.sockets) {
      throw new HostRefusal(429, `a player may have at most ${TOKEN_LIMITS.sockets} sockets; close one`);
    }
  }
}

function checkSize(data: string | ArrayBuffer, { state }: Connection): void {
  const limit = (state.pass ? TOKEN_LIMITS : HOST_LIMITS).bodyBytes;
  const size = typeof data === "string" ? data.length : data.byteLength;
  if (size > limit) throw new HostRefusal(413, `a message may be at most ${limit / 1024} KiB`);
}
