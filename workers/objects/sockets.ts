import type { Socket } from "../core/platform.ts";

/**
 * Carries an `Admission` from the Worker to the object. The Worker builds that request, so a client cannot set this.
 */
export const ADMISSION_HEADER = "Townsfolk-Admission";

const sockets = new WeakMap<WebSocket, Socket>();

/** Wraps a WebSocket. The same WebSocket always gives the same `Socket`, so it can be a map's key. */
export function socketOf(ws: WebSocket): Socket {
  const known = sockets.get(ws);
  if (known) return known;
  const isOpen = () => ws.readyState === WebSocket.OPEN;
  const socket: Socket = {
    send: (text) => void (isOpen() && ws.send(text)),
    close: (code) => void (isOpen() && ws.close(code)),
    // Stored as UTF-8, since a string with any character past Latin-1 is serialised at two bytes a character.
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
