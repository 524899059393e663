import { Logger, NodeIO, type Scene } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import type { GeometryWithObjects } from "../../bake/level.ts";
import { MapError, reasonOf } from "../../space/map-error.ts";
import { CliError } from "../exit.ts";
import { readBytes } from "../files.ts";
import type { OnFile } from "../project/modules.ts";
import { objectsIn } from "./empties.ts";
import { trianglesIn } from "./flatten.ts";

/** A level's file may hold its textures too. */
const MAX_MIB = 1_024;

/** Reads through the command line's own limits and messages, and never from the network. */
class LevelIO extends NodeIO {
  constructor(private readonly onFile: OnFile | undefined) {
    super();
  }

  protected override readURI(file: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected override readURI(file: string, type: "text"): Promise<string>;
  protected override async readURI(file: string): Promise<Uint8Array | string> {
    this.onFile?.(file);
    return readBytes(file, MAX_MIB);
  }
}

/** The triangles and named empty nodes of a .glb or .gltf file. A texture that is missing is no error. */
export async function readGltf(file: string, onFile?: OnFile): Promise<GeometryWithObjects> {
  await MeshoptDecoder.ready;
  const io = new LevelIO(onFile)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setStrictResources(false)
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "draco3d.decoder": await draco.createDecoderModule(), "meshopt.decoder": MeshoptDecoder });
  let scene: Scene | undefined;
  try {
    const root = (await io.read(file)).getRoot();
    scene = root.getDefaultScene() ?? root.listScenes()[0];
  } catch (error) {
    const unreadable = `this cannot be read as glTF 2 (${reasonOf(error).replace(/\s+/g, " ")}); export it again as .glb`;
    throw new MapError("map.mesh", error instanceof CliError ? error.message : unreadable);
  }
  if (!scene) throw new MapError("map.mesh", "the file has no scene; export the level's objects with it");
  return { ...trianglesIn(scene), objects: objectsIn(scene) };
}
