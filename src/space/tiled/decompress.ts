import { Gunzip, Unzlib } from "fflate";
import { Decompress } from "fzstd";

type Sink = (piece: Uint8Array) => void;

/** Input is fed in slices. Deflate expands one about 1,000 times at most, so a zip bomb is caught within megabytes. */
const SLICE = 2_048;

const DECOMPRESSORS = new Map<string, (packed: Uint8Array, sink: Sink, size: number) => void>([
  ["", (packed, sink) => sink(packed)],
  ["gzip", (packed, sink) => feed(new Gunzip(sink), packed)],
  ["zlib", (packed, sink) => feed(new Unzlib(sink), packed)],
  ["zstd", (packed, sink, size) => new Decompress(sink).push(boundedFrame(packed, size), true)],
]);

/** Decodes and decompresses base64 text. Throws as soon as the output passes `size` bytes. */
export function decompress(base64: string, compression: string, size: number): Uint8Array {
  const decompressor = DECOMPRESSORS.get(compression);
  if (!decompressor) throw new Error("its compression is not gzip, zlib or zstd");
  const bytes = new Uint8Array(size);
  let length = 0;
  const sink = (piece: Uint8Array) => {
    if (length + piece.length > size) throw tooLarge(size);
    bytes.set(piece, length);
    length += piece.length;
  };
  decompressor(fromBase64(base64), sink, size);
  return bytes.subarray(0, length);
}

const tooLarge = (size: number) =>
  new Error(`it unpacks past the limit of ${size} bytes that its width and height allow`);

function fromBase64(text: string): Uint8Array {
  if (/[^A-Za-z0-9+/=\s]/.test(text)) throw new Error("it is not base64");
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function feed(stream: Gunzip | Unzlib, packed: Uint8Array): void {
  for (let at = 0; at < packed.length; at += SLICE)
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
}

/**
 * The first Zstandard frame (RFC 8878), with a header that asks for no more memory than `size` needs. The decoder
 * allocates whatever a header asks for, up to 2 GB, and shifts all of it after every block.
 */
function boundedFrame(packed: Uint8Array, size: number): Uint8Array {
  const numberAt = (at: number, bytes: number) =>
    packed.subarray(at, at + bytes).reduceRight((n, byte) => n * 256 + byte, 0);
  if (numberAt(0, 4) !== 0xfd2fb528) throw new Error("it is not zstd data");
  const flags = numberAt(4, 1);
  const hasWindow = (flags & 0x20) === 0;
  const sizeAt = 5 + Number(hasWindow) + ((1 << (flags & 3)) >> 1);
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(!hasWindow);
  if (numberAt(sizeAt, sizeBytes) > size) throw tooLarge(size);
  if (hasWindow) packed[5] = Math.min(numberAt(5, 1), Math.max(0, 22 - Math.clz32(size)) << 3);

  let end = sizeAt + sizeBytes;
  for (let blocks = 0; blocks < 8 + size / 4_096; blocks++) {
    const header = numberAt(end, 3);
    const isRun = (header & 6) === 2;
    end += 3 + (isRun ? 1 : header >> 3);
    if (end > packed.length) throw new Error("it is cut short");
    if (header & 1) return packed.subarray(0, end + (flags & 4));
  }
  throw tooLarge(size);
}
