import type { z } from "zod";
import type { Command, CommandType } from "../../schemas/commands.ts";
import type { EventQuery, ListQuery, PageQuery } from "../../schemas/http.ts";
import type { World } from "../../schemas/world.ts";

/** What the route of a command takes, before defaults are filled in. */
export type Body<T extends CommandType> = Command<T> extends { body?: infer B } ? Exclude<B, undefined> : never;

export type WorldDocument = z.input<typeof World>;
export type PageOptions = z.input<typeof PageQuery>;
export type ListOptions = z.input<typeof ListQuery>;
export type EventOptions = z.input<typeof EventQuery>;
