import type { Socket } from "../core/platform.ts";

export const SUBPROTOCOL = "townsfolk.v1";
/** Carries an `Admission` from the Worker to the object, on a request that the Worker makes afresh. */
export const ADMISSION_HEADER = "Townsfolk-Admission";

const sockets = new WeakMap<WebSocket, Socket>();

/** The same `Socket` each time for one WebSocket. */
export function socketOf(ws: WebSocket): Socket {
  const known = sockets.get(ws);
  if (known) return known;
  const isOpen = () => ws.readyState === WebSocket.OPEN;
  const socket: Socket = {
    send: (text) => void (isOpen() && ws.send(text)),
    close: (code) => void (isOpen() && ws.close(code)),
    // As bytes, since a string with one wide character takes two for each.
    setAttachment: (text) => void (isOpen() && ws.serializeAttachment(new TextEncoder().encode(text))),
    getAttachment() {
      const bytes = ws.deserializeAttachment();
      return bytes && isOpen() ? new TextDecoder().decode(bytes) : undefined;
    },
  };
  sockets.set(ws, socket);
  return socket;
}

/** A browser drops a socket unless the server picks one of the subprotocols that it offered. */
export const upgradeResponse = (webSocket: WebSocket, protocol: string | null) =>
  new Response(null, { status: 101, webSocket, headers: protocol ? { "Sec-WebSocket-Protocol": protocol } : {} });
