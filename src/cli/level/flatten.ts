import { MathUtils, type mat4, type Node, Primitive, type Scene, type vec3, type vec4 } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import type { Geometry } from "../../../schemas/map.ts";
import { checkTriangleCount } from "../../bake/level.ts";

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** One primitive where one instance of one node puts it. `transforms` are applied in order. */
type Placed = { node: Node; primitive: Primitive; transforms: mat4[] };

/** A scene's triangles in the scene's own axes. Skinned meshes are characters, and are left out. */
export function trianglesIn(scene: Scene): Geometry {
  const placed: Placed[] = [];
  let count = 0;
  scene.traverse((node) => {
    const primitives = node.getSkin() ? [] : (node.getMesh()?.listPrimitives() ?? []);
    for (const primitive of primitives.filter((each) => countOf(each) > 0)) {
      for (const transforms of instancesOf(node)) {
        count += countOf(primitive);
        checkTriangleCount(count);
        placed.push({ node, primitive, transforms });
      }
    }
  });
  const positions = new Float32Array(9 * count);
  let start = 0;
  const groups = placed.flatMap((each) => {
    const run = { start, count: 3 * countOf(each.primitive) };
    write(each, positions.subarray(3 * start));
    start += run.count;
    return namesOf(each).map((name) => ({ name, ...run }));
  });
  return { positions, groups };
}

function countOf(primitive: Primitive): number {
  const vertices = primitive.getAttribute("POSITION");
  const corners = vertices ? (primitive.getIndices() ?? vertices).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? corners - 2 : 0;
}

function* instancesOf(node: Node): Iterable<mat4[]> {
  const world = node.getWorldMatrix();
  const instanced = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  if (!instanced) return yield [world];
  for (let i = 0; i < (instanced.listAttributes()[0]?.getCount() ?? 0); i++) {
    const read = (name: string, otherwise: number[]) => instanced.getAttribute(name)?.getElement(i, []) ?? otherwise;
    const [translation, rotation, scale] = [
      read("TRANSLATION", [0, 0, 0]),
      read("ROTATION", [0, 0, 0, 1]),
      read("SCALE", [1, 1, 1]),
    ];
    yield [MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [...world]), world];
  }
}

function write({ primitive, transforms }: Placed, into: Float32Array): void {
  const [vertices, indices] = [primitive.getAttribute("POSITION"), primitive.getIndices()];
  const isMirrored = transforms.filter((matrix) => determinant(matrix) < 0).length % 2 === 1;
  for (let triangle = 0; triangle < countOf(primitive); triangle++) {
    const corners = cornersOf(primitive.getMode(), triangle);
    for (const [i, corner] of (isMirrored ? corners.reverse() : corners).entries()) {
      const vertex = vertices?.getElement(indices?.getScalar(corner) ?? corner, [0, 0, 0]) as vec3;
      into.set(transforms.reduce(transformed, vertex), 9 * triangle + 3 * i);
    }
  }
}

function cornersOf(mode: number, triangle: number): number[] {
  if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
  if (mode === TRIANGLE_STRIP) return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
  return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

const transformed = ([x, y, z]: vec3, m: mat4): vec3 => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14],
];

const determinant = (m: mat4): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);

/** The names by which `terrain` may know a primitive, from the weakest to the strongest. Blender calls a copy "road.001". */
function namesOf({ node, primitive }: Placed): string[] {
  const names = [primitive.getMaterial()?.getName(), node.getName()];
  for (let parent = node.getParentNode(); parent; parent = parent.getParentNode()) names.unshift(parent.getName());
  return names.flatMap((name) => (name ? [...new Set([name.replace(/\.\d{3,}$/, ""), name])] : []));
}
