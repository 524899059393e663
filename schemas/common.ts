import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import type { Position } from "../src/core/position.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Any JSON. Zod does not look inside, so that keys such as `__proto__` pass through untouched. */
export const Data = z.unknown() as z.ZodType<Json, Json>;

export const Name = z.string().min(1).max(LIMITS.nameLength);

export const named = <T extends z.ZodType>(value: T) => z.record(Name, value);

export const Values = named(Data);

export const Expression = Data.meta({
  id: "Expression",
  description: "A number, boolean or null is itself, a string is an expression, and a list is its items worked out.",
});

const Coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);

/** x and y on the ground. On a mesh the height follows, but the type stays a pair for code that spreads one. */
export type Point = [x: number, y: number];
export type WrittenPoint = [x: number, y: number] | [x: number, y: number, z: number];
export const Point = z.tuple([Coordinate, Coordinate, Coordinate.optional()]).meta({
  id: "Point",
  description: "[x, y], in tiles. On a mesh, [x, y, z] in metres, where z is the height.",
}) as unknown as z.ZodType<Point, WrittenPoint>;

export const PointOnMap = z.tuple([Coordinate, Coordinate, Coordinate.nullable(), Name]);

export type Place = string | Position;
export const Place = z
  .union([Name, Point, PointOnMap])
  .describe("An id, a point, or [x, y, z, map] in a world that has `maps`, where z may be null.") as z.ZodType<
  Place,
  Place
>;

export const MapName = Name.optional().describe("Which of the world's `maps` `at` is on.");

export const Seconds = z.number().min(0).max(1e10);

const gameTime = () => z.string().regex(/^\s*(minutes|hours|days)\(.*\)\s*$/);

/** Each is game time, such as `hours(2)`, that is read as a number: of scene seconds, or of game minutes. */
export const GAME_TIME = { asSeconds: gameTime(), asMinutes: gameTime() };

const orGameTime = (number: z.ZodNumber, text: z.ZodString) =>
  z.union([number, text]) as unknown as z.ZodType<number, number | `${"minutes" | "hours" | "days"}(${string}`>;

/** A length of time in a world. Code only ever sees scene seconds. */
export const Duration = orGameTime(Seconds, GAME_TIME.asSeconds);
export const PositiveDuration = orGameTime(Seconds.positive(), GAME_TIME.asSeconds);
export const gameMinutes = (number: z.ZodNumber) => orGameTime(number, GAME_TIME.asMinutes);

export const Distance = z.number().min(0).max(LIMITS.coordinate);
export const Fraction = z.number().min(0).max(1);
export const Facing = z.number().describe("Degrees: 0 along +x, 90 along +y.");

export const TimeOfDay = z.string().meta({ id: "TimeOfDay", description: 'Game time, such as "09:00" or "5:30pm".' });

export const Curve = z
  .array(z.tuple([z.number(), z.number()]))
  .min(1)
  .describe("[input, output] points joined by straight lines, flat beyond the ends.");
export type Curve = z.infer<typeof Curve>;

export const Outcome = z.enum(["success", "failure", "cancelled"]);
export type Outcome = z.infer<typeof Outcome>;
