import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { project } from "../package/project.ts";
import { box, floor, level } from "../space/levels.ts";

await MeshoptEncoder.ready;
const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

/**
 * Under a root that is moved 100 m along X and 2 m up: a lawn of 10 by 4, its mirror image to the left, a copy of it in
 * mud to the right, two instanced pillars, and empty nodes.
 */
function garden(scale = 1) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const meshOf = (part, material) => {
    const { positions, indices } = level(part);
    const primitive = document.createPrimitive().setMaterial(material);
    primitive.setAttribute("POSITION", accessor("VEC3", Float32Array.from(positions)));
    return document.createMesh().addPrimitive(primitive.setIndices(accessor("SCALAR", Uint16Array.from(indices))));
  };
  const texture = document.createTexture().setURI("grass.png").setMimeType("image/png").setImage(new Uint8Array(8));
  const lawn = meshOf(floor([0, 0, 10, 4]), document.createMaterial("grass").setBaseColorTexture(texture));
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  instances.setAttribute("TRANSLATION", accessor("VEC3", Float32Array.of(3, 0, 2, 7, 0, 2)));
  const pillars = document.createNode("pillars").setMesh(meshOf(box([-0.5, -0.5, 0.5, 0.5], 0, 3), null));
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const bed = document.createNode("bed").setTranslation([0, 0, 1]).setExtras({ soft: true, tags: "rest, indoor" });
  const root = document.createNode().setTranslation([100, 2, 0]).setScale([scale, scale, scale]);
  for (const child of [
    document.createNode("lawn").setMesh(lawn),
    document.createNode("mirrored").setMesh(lawn).setScale([-1, 1, 1]),
    document.createNode("mud.001").setMesh(lawn).setTranslation([10, 0, 0]),
    pillars.setExtension("EXT_mesh_gpu_instancing", instances),
    document.createNode().setTranslation([-9, 0, 2]).setRotation(quarterTurn).addChild(bed),
    document.createNode("bed").setTranslation([19, 0, 2]),
    document.createNode("Camera").setCamera(document.createCamera()),
  ])
    root.addChild(child);
  document.createScene().addChild(root);
  return document;
}

const glb = async (document) => Buffer.from(await io.writeBinary(document));
const WORLD = "map: { mesh: art/level.glb, terrain: { mud: { cost: 2 } } }\n";

async function gltfFiles() {
  const { json, resources } = await io.writeJSON(garden(), { basename: "level" });
  const world = WORLD.replace(".glb", ".gltf");
  return { "world.yaml": world, "art/level.gltf": json, "art/level.bin": Buffer.from(resources["level.bin"]) };
}

async function compressed(extension) {
  const document = garden();
  document.createExtension(extension).setRequired(true);
  return { "world.yaml": WORLD, "art/level.glb": await glb(document) };
}

describe.concurrent("a glTF level", () => {
  test.each([
    ["a .gltf whose texture is missing", gltfFiles],
    ["Draco", () => compressed(KHRDracoMeshCompression)],
    ["meshopt", () => compressed(EXTMeshoptCompression)],
  ])("is read from %s, with its transforms, instances, names and empty nodes", async (_, files) => {
    const { townsfolk, read } = project(await files());
    expect(await townsfolk("bake")).toEqual({ code: 0, out: "Wrote world.baked.json\n", err: "" });
    const scene = createScene(read("world.baked.json"));
    expect(scene.warnings).toEqual([]);
    expect(scene.entities()).toMatchObject([
      { id: "bed", at: [92, 2, expect.closeTo(2)], facing: 0, tags: ["rest", "indoor"], blackboard: { soft: true } },
      { id: "bed2", at: [119, 2, expect.closeTo(2)], facing: 90 },
    ]);
    const { points, length, cost } = scene.path("bed", "bed2");
    expect([points.length > 2, cost - length]).toEqual([true, expect.closeTo(9, 0)]);
  });

  test("is baked again only when its triangles or its walker change, or the cache is damaged", async () => {
    const { townsfolk, write, cwd } = project({ "world.yaml": WORLD, "art/level.glb": await glb(garden()) });
    const bakes = new Set();
    const cacheFile = () =>
      join(
        ".townsfolk",
        readdirSync(join(cwd, ".townsfolk")).find((name) => name.endsWith(".bake")),
      );
    const bakesAfterCheck = async () => {
      expect((await townsfolk("check")).code).toBe(0);
      return bakes.add(statSync(join(cwd, cacheFile())).mtimeMs).size;
    };
    expect(await bakesAfterCheck()).toBe(1);
    write("world.yaml", WORLD.replace("cost: 2", "cost: 3"));
    expect(await bakesAfterCheck()).toBe(1);
    write("art/level.glb", await glb(garden(1.1)));
    expect(await bakesAfterCheck()).toBe(2);
    write("world.yaml", WORLD.replace("terrain", "walker: { radius: 0.4 }, terrain"));
    expect(await bakesAfterCheck()).toBe(3);
    write(cacheFile(), "{");
    expect(await bakesAfterCheck()).toBe(4);
  });

  test("is found from the file that names it, and stored once for many houses", async () => {
    const { townsfolk, read } = project({
      "world.yaml": "include: [art/maps.yaml]\n",
      "art/maps.yaml": "maps: { a: { mesh: level.glb, prefix: a_ }, b: { mesh: level.glb, prefix: b_ } }",
      "art/level.glb": await glb(garden()),
    });
    await townsfolk("bake", "--out", "out.json");
    expect(JSON.parse(read("out.json")).maps.b).toEqual({ like: "a", prefix: "b_" });
    expect(createScene(read("out.json")).entity("b_bed").map).toBe("b");
  });

  test.each([
    ["missing", async () => ({}), /^world.yaml:1:8: error: map.mesh: cannot read art.level.glb: no such file/],
    ["cut short", async () => ({ "art/level.glb": (await glb(garden())).subarray(0, 300) }), /cannot be read as glTF/],
    ["in centimetres", async () => ({ "art/level.glb": await glb(garden(100)) }), /level.glb: .*centimetres/],
  ])("that is %s is an error at its line", async (_, files, message) => {
    const { townsfolk } = project({ "world.yaml": WORLD, ...(await files()) });
    expect(await townsfolk("check")).toMatchObject({ code: 1, out: expect.stringMatching(message) });
  });
});
