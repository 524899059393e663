// One RPC message holds 32 MiB, and one character past Latin-1 makes a whole string take two bytes a character in it.
// Streams have no such limit, so long text goes between a Worker and an object as streams.

import { hashText } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { JsonSplitter, type SplitJson } from "../../src/document/split-json.ts";
import { decodeStream } from "../../src/document/text.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Answer, Ask, Failure, SceneRequest, SentWorld, Success } from "../core/protocol.ts";

/** Characters, past which text is streamed. */
const LONG_TEXT = 4_000_000;

export type ByteStream = ReadableStream<Uint8Array>;

/** The parts of a request that go beside it. */
export interface Streams {
  world?: Record<keyof SentWorld, ByteStream>;
  /** The body of a `loadSave`, as the client sent it. */
  save?: ByteStream;
}

export type StreamedAnswer = Failure | (Omit<Success, "body" | "pieces"> & { body?: string | ByteStream });

/** Empties `pieces` as it goes, so that their memory is freed. */
const streamOf = (pieces: string[]): ByteStream =>
  new ReadableStream({
    pull(controller) {
      const piece = pieces.shift();
      if (piece === undefined) controller.close();
      else controller.enqueue(new TextEncoder().encode(piece));
    },
  });

const worldIn = (ask: Ask) => ("world" in ask ? ask.world : ask.type === "greet" ? ask.orCreate?.world : undefined);

function withWorld(request: SceneRequest, world: SentWorld): SceneRequest {
  const { ask } = request;
  const change = ask.type === "greet" ? { orCreate: { ...ask.orCreate, world } } : { world };
  return { ...request, ask: { ...ask, ...change } as Ask };
}

/** Returns undefined when the request fits in one message. */
export function detachStreams(request: SceneRequest, save?: ByteStream): [SceneRequest, Streams] | undefined {
  if (save) return [request, { save }];
  const world = worldIn(request.ask);
  if (!world || world.json.length + world.source.length <= LONG_TEXT) return undefined;
  const streams = { json: streamOf([world.json]), source: streamOf([world.source]) };
  return [withWorld(request, { json: "", source: "" }), { world: streams }];
}

export async function attachStreams(request: SceneRequest, { world, save }: Streams): Promise<SceneRequest> {
  if (world) {
    const json = await new Response(world.json).text();
    return withWorld(request, { json, source: await new Response(world.source).text() });
  }
  const split = await splitSave(save as ByteStream);
  const { ask, once } = request;
  // The Worker never read the save, so its fingerprint does not tell one save from another.
  if (once?.by === "client")
    once.fingerprint += [split.outline, ...split.lists.flat()].reduce((hash, text) => hashText(text, hash), 0);
  return { ...request, ask: { ...ask, save: split } as Ask };
}

/** A client that is cut off while sending never sees the 413, so a save that is too long is still read, up to a point. */
async function splitSave(save: ByteStream): Promise<SplitJson> {
  let splitter: JsonSplitter | undefined = new JsonSplitter();
  let length = 0;
  for await (const text of decodeStream(save)) {
    length += text.length;
    if (length > HOST_LIMITS.saveBytes) break;
    if (length > HOST_LIMITS.saveLength) splitter = undefined;
    splitter?.add(text);
  }
  if (splitter) return splitter.end();
  throw new Refusal(
    "tooLarge",
    `a save may be at most ${HOST_LIMITS.saveLength} characters; send it without indentation`,
  );
}

/** A Worker of 0.1.0 cannot take a stream, and does not set `takesStream`. */
export function streamLongBody(answer: Answer, { takesStream }: SceneRequest): StreamedAnswer {
  if (!answer.ok) return answer;
  const { body, pieces = body === undefined ? undefined : [body], ...rest } = answer;
  if (!pieces) return answer;
  const isLong = pieces.reduce((sum, { length }) => sum + length, 0) > LONG_TEXT;
  return { ...rest, body: isLong && takesStream ? streamOf(pieces) : pieces.join("") };
}
