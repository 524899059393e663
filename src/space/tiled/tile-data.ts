import { quote } from "../../core/suggest.ts";
import { MapError, reasonOf } from "../map-error.ts";
import { decompress } from "./decompress.ts";
import type { Chunk } from "./format.ts";
import type { PlacedLayer } from "./layers.ts";

const isGid = (value: unknown): value is number => typeof value === "number" && value >>> 0 === value;

/** The global tile ids of a layer or of one chunk of it, row by row, with their flip bits. */
export function gidsOf(chunk: Chunk, layer: PlacedLayer): Uint32Array {
  const count = chunk.width * chunk.height;
  try {
    const gids = decode(chunk.data, layer, count);
    if (gids.length !== count)
      throw new Error(`it has ${gids.length} tiles where ${chunk.width} x ${chunk.height} are due`);
    return gids;
  } catch (error) {
    const message = `layer ${quote(layer.name)} cannot be read: ${reasonOf(error)}; save the map from Tiled again`;
    throw new MapError(layer.path, message);
  }
}

function decode(data: Chunk["data"], { encoding, compression }: PlacedLayer, count: number): Uint32Array {
  if (typeof data !== "string") {
    if (!data.every(isGid)) throw new Error(`tile ${data.findIndex((gid) => !isGid(gid))} is not a tile id`);
    return new Uint32Array(data);
  }
  if (encoding === "csv") return fromCsv(data, count);
  if (encoding !== "base64") throw new Error(`its encoding is ${quote(encoding)}, not csv or base64`);
  const bytes = decompress(data, compression, count * 4);
  // Tiled writes little-endian, as is every machine that runs JavaScript.
  return new Uint32Array(bytes.buffer, 0, bytes.length >> 2);
}

/** Scans by hand, since `split` would make a million strings. */
function fromCsv(text: string, count: number): Uint32Array {
  if (/[^\d,\s]/.test(text)) throw new Error("its CSV holds something other than tile ids");
  const gids = new Uint32Array(count);
  let length = 0;
  let gid = -1;
  for (let i = 0; i <= text.length; i++) {
    const digit = i < text.length ? text.charCodeAt(i) - 48 : -1;
    if (digit >= 0 && digit <= 9) gid = Math.max(gid, 0) * 10 + digit;
    else if (gid >= 0) {
      if (!isGid(gid)) throw new Error(`tile ${length} is not a tile id`);
      if (length === count) throw new Error(`it has more than the ${count} tiles that its width and height allow`);
      gids[length++] = gid;
      gid = -1;
    }
  }
  return gids.subarray(0, length);
}
