import { DurableObject } from "cloudflare:workers";
import type { Platform } from "../core/platform.ts";
import type { Answer, SceneRequest } from "../core/protocol.ts";
import type { HostOptions } from "../host/lifecycle.ts";
import { SceneHost } from "../host/scene-host.ts";
import type { Env } from "./env.ts";
import { platformOf } from "./platform.ts";
import { ADMISSION_HEADER, socketOf, upgradeResponse } from "./sockets.ts";

/** One scene. `townsfolk()` gives a subclass that knows the user's code and worlds. */
export class SceneObject extends DurableObject<Env> {
  readonly #host: SceneHost;

  constructor(ctx: DurableObjectState, env: Env, options?: HostOptions, platform: Platform = platformOf(ctx, env)) {
    super(ctx, env);
    this.#host = new SceneHost(platform, options);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair('{"type":"ping"}', '{"type":"pong"}'));
  }

  ask(request: SceneRequest): Promise<Answer> {
    return this.#host.ask(request);
  }

  override alarm(): Promise<void> {
    return this.#host.alarm();
  }

  /** Only for opening a socket, which cannot be passed by RPC. */
  override async fetch({ headers }: Request): Promise<Response> {
    const admission = JSON.parse(decodeURIComponent(headers.get(ADMISSION_HEADER) ?? ""));
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    await this.#host.sockets.opened(socketOf(server), admission);
    return upgradeResponse(client, headers.get("Sec-WebSocket-Protocol"));
  }

  override webSocketMessage(ws: WebSocket, data: string | ArrayBuffer): Promise<void> {
    return this.#host.sockets.received(socketOf(ws), data);
  }

  override webSocketClose(ws: WebSocket): void {
    // With an older compatibility date, the runtime does not complete the closing handshake by itself.
    if (ws.readyState !== WebSocket.CLOSED) ws.close(1000);
    this.#host.sockets.closed(socketOf(ws));
  }

  override webSocketError(ws: WebSocket): void {
    this.#host.sockets.closed(socketOf(ws));
  }
}
