// `npm run inn:art`: writes public/inn.glb, as an export from Blender would.
import { fileURLToPath } from "node:url";
import { Document, NodeIO } from "@gltf-transform/core";
import { BoxGeometry, Color } from "three";
import { BOXES, COLOURS, EMPTIES } from "./building.ts";

const document = new Document();
const scene = document.createScene("inn");
const buffer = document.createBuffer();
const accessor = (type: "VEC3" | "SCALAR", array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>) =>
  document.createAccessor().setType(type).setArray(array).setBuffer(buffer);

const cube = new BoxGeometry();
const positions = accessor("VEC3", Float32Array.from(cube.getAttribute("position").array));
const normals = accessor("VEC3", Float32Array.from(cube.getAttribute("normal").array));
const indices = accessor("SCALAR", Uint16Array.from(cube.getIndex()?.array ?? []));

for (const [name, colour] of Object.entries(COLOURS)) {
  const { r, g, b } = new Color(colour);
  const material = document.createMaterial(name).setBaseColorFactor([r, g, b, 1]).setMetallicFactor(0);
  if (name === "fire") material.setEmissiveFactor([r, g, b]);
  const primitive = document.createPrimitive().setMaterial(material).setIndices(indices);
  const mesh = document
    .createMesh()
    .addPrimitive(primitive.setAttribute("POSITION", positions).setAttribute("NORMAL", normals));
  for (const { ground, bottom, top } of BOXES.filter((each) => each.material === name)) {
    const [west, north, east, south] = ground;
    const node = document
      .createNode()
      .setMesh(mesh)
      .setScale([east - west, top - bottom, south - north]);
    scene.addChild(node.setTranslation([(west + east) / 2, (bottom + top) / 2, (north + south) / 2]));
  }
}

for (const { name, at, facing, tags } of EMPTIES) {
  const half = ((90 - facing) * Math.PI) / 360;
  const node = document
    .createNode(name)
    .setTranslation([at[0], at[2], at[1]])
    .setExtras(tags ? { tags } : {});
  scene.addChild(node.setRotation([0, Math.sin(half), 0, Math.cos(half)]));
}

await new NodeIO().write(fileURLToPath(new URL("public/inn.glb", import.meta.url)), document);
