import { DurableObject } from "cloudflare:workers";
import { failureOf } from "../core/failure.ts";
import { consoleLog } from "../core/log.ts";
import type { Platform } from "../core/platform.ts";
import type { SceneRequest } from "../core/protocol.ts";
import type { HostOptions } from "../host/options.ts";
import { SceneHost } from "../host/scene-host.ts";
import type { Env } from "./env.ts";
import { platformOf } from "./platform.ts";
import { ADMISSION_HEADER, socketOf, upgradeResponse } from "./sockets.ts";
import { attachStreams, type StreamedAnswer, type Streams, streamLongBody } from "./streams.ts";

/** One scene. `townsfolk()` gives a subclass that knows the user's code and worlds. */
export class SceneObject extends DurableObject<Env> {
  readonly #host: SceneHost;

  constructor(ctx: DurableObjectState, env: Env, options?: HostOptions, platform: Platform = platformOf(ctx, env)) {
    super(ctx, env);
    this.#host = new SceneHost(platform, options);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair('{"type":"ping"}', '{"type":"pong"}'));
  }

  async ask(request: SceneRequest): Promise<StreamedAnswer> {
    return streamLongBody(await this.#host.ask(request), request);
  }

  askWithStreams(request: SceneRequest, streams: Streams): Promise<StreamedAnswer> {
    return attachStreams(request, streams).then(
      (whole) => this.ask(whole),
      (error) => failureOf(error, consoleLog),
    );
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
