import { deflateSync, gzipSync } from "node:zlib";

export const FLOOR = 1;
export const WALL = 2;

export const collides = (value = true) => ({ name: "collides", type: "bool", value });

/** A floor tile and a wall tile. */
export const tileset = { name: "town", tilewidth: 16, tileheight: 16, tiles: [{ id: 1, properties: [collides()] }] };

export const gidsIn = (rows) => [...rows.join("")].map((cell) => ({ "#": WALL, ".": FLOOR, " ": 0 })[cell]);

/** `#` is a wall tile, `.` a floor tile, and a space no tile. */
export const tiles = (name, rows, more = {}) => ({
  type: "tilelayer",
  name,
  width: rows[0].length,
  height: rows.length,
  data: gidsIn(rows),
  ...more,
});

export const objects = (name, list, more = {}) => ({ type: "objectgroup", name, objects: list, ...more });

export const group = (name, layers, more = {}) => ({ type: "group", name, layers, ...more });

/** In Tiled's JSON, with tiles of 16 pixels. */
export const tiledMap = (width, height, layers, more = {}) => ({
  type: "map",
  orientation: "orthogonal",
  width,
  height,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, ...tileset }],
  layers,
  ...more,
});

export const TILESET_BODY =
  '<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>';

export const tmx = (width, height, body, more = "") => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="${width}" height="${height}" tilewidth="16" tileheight="16" ${more}>
 <tileset firstgid="1" name="town" tilewidth="16" tileheight="16">${TILESET_BODY}</tileset>
 ${body}
</map>`;

/** A Zstandard frame that states no size, of blocks that are stored (bytes) or one byte repeated (`[byte, count]`). */
export function zstdFrame(...blocks) {
  const parts = blocks.map((block, i) => {
    const isRun = Array.isArray(block);
    const header = Buffer.alloc(3);
    header.writeUIntLE((isRun ? block[1] : block.length) * 8 + (isRun ? 2 : 0) + Number(i === blocks.length - 1), 0, 3);
    return Buffer.concat([header, isRun ? Buffer.of(block[0]) : block]);
  });
  return Buffer.concat([Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x58), ...parts]);
}

export const PACKERS = { "": (bytes) => bytes, gzip: gzipSync, zlib: deflateSync, zstd: zstdFrame };

export const base64 = (gids, compression) =>
  PACKERS[compression](Buffer.from(new Uint32Array(gids).buffer)).toString("base64");

export const packed = (layer, compression) => ({
  ...layer,
  encoding: "base64",
  compression,
  data: base64(layer.data, compression),
});
