import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { BakedMesh } from "../../../schemas/map.ts";
import type { BakeSettings } from "../../bake/bake-mesh.ts";
import type { GeometryWithObjects } from "../../bake/level.ts";
import { MESH_FORMAT, settingsOf } from "../../space/mesh/format.ts";
import { replaceFile } from "../files.ts";
import { VERSION } from "../project/own-package.ts";

const sha256 = (...parts: (string | Float32Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

/**
 * The last bake of one map of a world, in `.townsfolk` beside the world's file. It is keyed on the triangles alone, so
 * a new texture or a moved empty node needs no new bake. A cache that cannot be read or written is only slower.
 */
export class BakeCache {
  readonly #file: string;
  readonly #key: string;

  constructor(worldFile: string, map: string | undefined, level: GeometryWithObjects, settings: BakeSettings) {
    const name = sha256(JSON.stringify([basename(worldFile), map])).slice(0, 16);
    this.#file = join(dirname(worldFile), ".townsfolk", `${name}.bake`);
    const inputs = JSON.stringify([VERSION, MESH_FORMAT, settingsOf(settings), level.groups]);
    this.#key = sha256(inputs, Float32Array.from(level.positions));
  }

  /** The first line covers both the key and the contents, so a file that is stale or damaged is passed over. */
  read(): BakedMesh | undefined {
    try {
      const [checksum, json = ""] = readFileSync(this.#file, "utf8").split("\n");
      return checksum === sha256(this.#key, json) ? JSON.parse(json) : undefined;
    } catch {
      return undefined;
    }
  }

  write(baked: BakedMesh): void {
    const json = JSON.stringify(baked);
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
      writeFileSync(join(dirname(this.#file), ".gitignore"), "*\n");
      replaceFile(this.#file, `${sha256(this.#key, json)}\n${json}`);
    } catch {}
  }
}
