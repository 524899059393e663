import { fitsInAddress } from "../core/ids.ts";
import { unanswered } from "./error.ts";
import type { CallOptions, ReadOptions } from "./options.ts";
import type { Answer, Call, Method, Transport } from "./transport.ts";

/** One path of the API. Routes are relative to a `Resource`, so one class serves several base paths. */
export class Resource {
  constructor(
    readonly transport: Transport,
    readonly path = "",
  ) {}

  at(...segments: string[]): Resource {
    return new Resource(this.transport, [this.path, ...segments.map(encodeSegment)].join("/"));
  }

  get<T>(query?: object, { at, ...options }: ReadOptions = {}): Promise<T> {
    return this.json("GET", { ...options, query: { ...query, at } });
  }

  put<T>(body: unknown, options?: CallOptions & { query?: object }): Promise<T> {
    return this.json("PUT", { ...options, body });
  }

  post<T>(body: unknown, options?: CallOptions): Promise<T> {
    return this.json("POST", { ...options, body });
  }

  patch<T>(body: unknown, options?: CallOptions): Promise<T> {
    return this.json("PATCH", { ...options, body });
  }

  delete<T>(query?: object, options?: CallOptions): Promise<T> {
    return this.json("DELETE", { ...options, query });
  }

  send(method: Method, call: Call): Promise<Answer> {
    return this.transport.send(method, this.path, call);
  }

  parse<T>({ text }: Answer): T {
    try {
      return text === "" ? (undefined as T) : JSON.parse(text);
    } catch (cause) {
      throw unanswered(`${this.transport.urlOf(this.path)} did not answer in JSON; is it a Townsfolk server?`, cause);
    }
  }

  private async json<T>(method: Method, call: Call): Promise<T> {
    return this.parse(await this.send(method, call));
  }
}

/** A URL reads ".." as its parent even when escaped, so deleting an agent with that id would delete the scene. */
function encodeSegment(id: string): string {
  if (typeof id !== "string" || !fitsInAddress(id)) throw new TypeError(`${JSON.stringify(id)} cannot be an id`);
  return encodeURIComponent(id);
}
