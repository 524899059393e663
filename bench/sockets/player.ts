import assert from "node:assert/strict";
import { once } from "node:events";
import type { Socket } from "node:net";
import WebSocket from "ws";
import type { Point } from "../../schemas/common.ts";
import type { Area, ClientMessage } from "../../schemas/live.ts";
import { SCENE, type Server } from "./server.ts";

export const COMPACT = ["townsfolk.v2", "townsfolk.v1"];
export const PLAIN = ["townsfolk.v1"];

export const areaAround = ([x, y]: Point): Area => [x - 20, y - 15, x + 20, y + 15];

export interface PlayerOptions {
  at: Point;
  protocols?: string[];
  area?: Area | null;
  deflates?: boolean;
}

/** A socket with a token. It answers probes, and parses nothing else, to leave the cores to the server. */
export class Player {
  frames = 0;
  snapshot = "";
  #wire: Socket | undefined;
  #onAnswer: (() => void) | undefined;

  private constructor(
    readonly id: string,
    readonly socket: WebSocket,
  ) {
    socket.on("upgrade", (answer) => (this.#wire = answer.socket));
    socket.on("message", (data) => {
      const text = String(data);
      assert.ok(!/^\{"type":"(error|correction)"/.test(text), text);
      if (text.startsWith('{"type":"probe"')) socket.send(text);
      else if (text.startsWith('{"type":"snapshot"')) this.snapshot = text;
      else if (text.startsWith('{"type":"answer"')) this.#onAnswer?.();
      else this.frames++;
    });
  }

  static async join(server: Server, id: string, options: PlayerOptions): Promise<Player> {
    const { at, protocols = COMPACT, area = areaAround(at), deflates = true } = options;
    const grant = { scene: "town", player: id, scopes: ["watch", "move"], at, speed: 1_000 };
    const { token } = await server.call<{ token: string }>("POST", "/v1/tokens", grant);
    const url = `${server.url.replace("http", "ws")}${SCENE}/live${area ? `?area=${area}` : ""}`;
    // Like a browser, it inflates what it is sent. Deflating its own short messages would only load this process.
    const perMessageDeflate = deflates && { clientNoContextTakeover: true };
    const headers = { Authorization: `Bearer ${token}` };
    const player = new Player(id, new WebSocket(url, protocols, { headers, perMessageDeflate, maxPayload: 0 }));
    await once(player.socket, "message");
    return player;
  }

  /** All that has come over TCP. */
  get bytes(): number {
    return this.#wire?.bytesRead ?? 0;
  }

  /** Resolves once the scene has handled all that was sent before. The command changes nothing. */
  flush(): Promise<void> {
    this.send({ type: "command", id: 1, command: { type: "patchEntity", entity: this.id, body: {} } });
    return new Promise((resolve) => (this.#onAnswer = resolve));
  }

  send(message: ClientMessage): void {
    this.socket.send(JSON.stringify(message));
  }
}
