import type { z } from "zod";
import type { CommandType } from "../../schemas/commands.ts";
import type { Json } from "../../schemas/common.ts";
import type { Scope } from "../../schemas/tokens.ts";
import type { Ask } from "../core/protocol.ts";

export type Method = "GET" | "PUT" | "POST" | "PATCH" | "DELETE";

/** A parsed HTTP request. The body is not yet validated: the engine validates its own commands. */
export interface Call<Query = unknown> {
  params: Record<"scene" | "agent" | "entity" | "socket" | "customer" | "order", string>;
  query: Query;
  body: Json | undefined;
  /** The body as the client wrote it. */
  text: string;
  header(name: string): string | undefined;
}

/** What the OpenAPI document says of a route. */
export interface Operation<Query extends z.ZodObject = z.ZodObject> {
  /** The `operationId`. */
  name: string;
  method: Method;
  /** With `:name` for each parameter. */
  path: string;
  summary: string;
  query?: Query;
  body?: z.ZodType;
  /** Picks the size limit for the body. A world may also be YAML. */
  document?: "world" | "save" | "ownAgent";
  answer?: z.ZodType;
  /** By default 200, or 204 when there is no `answer`. */
  status?: 101 | 202;
  /** The route answers 201 when it creates something. */
  creates?: boolean;
  /** The scope that a token needs. With no scope, only the key may call the route. */
  scope?: Scope;
  /** The route needs neither a key nor a token. */
  isOpen?: boolean;
}

/** An operation that a scene answers. */
export interface Route<Query extends z.ZodObject = z.ZodObject> extends Operation<Query> {
  /** The command that does the same on a socket. */
  command?: CommandType;
  ask(call: Call<z.output<Query>>): Ask;
}

export const statusOf = ({ status, answer }: Partial<Operation>) => status ?? (answer ? 200 : 204);
