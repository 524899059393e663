import type { Json } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { readDocument } from "../../src/document/read.ts";
import { textOf } from "../../src/document/text.ts";
import type { Call, Operation } from "../api/route.ts";
import { HOST_LIMITS, MIB, TOKEN_LIMITS } from "../core/limits.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { ByteStream } from "../objects/streams.ts";

/** The only long saves that are read here are in YAML. */
const BYTE_LIMITS = { world: HOST_LIMITS.worldBytes, save: HOST_LIMITS.worldBytes, body: HOST_LIMITS.bodyBytes };

/** A client cut off while sending never sees the 413, so up to this many times the limit is read and discarded. */
const DRAIN_FACTOR = 8;

/** A save up to this size is read in the Worker, which can then retry it and give its errors their lines. */
const SMALL_SAVE_BYTES = 2 * MIB;

/** The body of a save that may be too large to read here, for the scene's object to read as it arrives. */
export function largeSaveIn(request: Request): ByteStream | undefined {
  const size = Number(request.headers.get("Content-Length") ?? Number.NaN);
  if (size <= SMALL_SAVE_BYTES || formatOf(request, "save") === "yaml") return undefined;
  if (size > HOST_LIMITS.saveBytes)
    throw new Refusal("tooLarge", `a save may be at most ${HOST_LIMITS.saveBytes / MIB} MiB`);
  return request.body ?? undefined;
}

export async function readBody(
  request: Request,
  operation: Operation,
  pass?: VerifiedToken,
): Promise<Pick<Call, "body" | "text">> {
  if (!operation.body) return { body: undefined, text: "" };
  const what = operation.document === "ownAgent" ? "world" : (operation.document ?? "body");
  const text = textOf(await readBytes(request, what, pass ? TOKEN_LIMITS.bodyBytes : BYTE_LIMITS[what]));
  if (text === "" && operation.body.safeParse(undefined).success) return { body: undefined, text };
  return { body: readDocument(text, formatOf(request, what)) as Json, text };
}

/** curl labels every body as a form, so the content type counts only when it names JSON or YAML. */
function formatOf(request: Request, what: keyof typeof BYTE_LIMITS) {
  const type = request.headers.get("Content-Type") ?? "";
  if (/ya?ml/i.test(type)) return "yaml";
  return what === "world" && !/json/i.test(type) ? undefined : "json";
}

async function readBytes(request: Request, what: string, limit: number): Promise<Uint8Array> {
  const most = limit < MIB ? `${limit / 1024} KiB` : `${limit / MIB} MiB`;
  const tooLarge = () => new Refusal("tooLarge", `a ${what} may be at most ${most}`);
  const drainLimit = limit * DRAIN_FACTOR;
  const declared = Number(request.headers.get("Content-Length") ?? Number.NaN);
  if (declared > drainLimit) throw tooLarge();
  if (declared <= limit) {
    const bytes = new Uint8Array(await request.arrayBuffer());
    // The length of a request that another Worker has built need not be true.
    if (bytes.length > limit) throw tooLarge();
    return bytes;
  }

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size <= limit) chunks.push(chunk);
    else if (size > drainLimit) break;
  }
  if (size > limit) throw tooLarge();
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
