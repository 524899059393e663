import assert from "node:assert/strict";
import { init, NavMeshQuery } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";
import type { Point } from "../schemas/common.ts";
import { bakeWorld } from "../src/bake/bake-world.ts";
import { lengthOf } from "../src/core/geometry.ts";
import { asPoint } from "../src/core/position.ts";
import { Scene } from "../src/scene/scene.ts";
import { createNavigation } from "../src/space/create-navigation.ts";
import type { NavMesh } from "../src/space/load-map.ts";
import { loadWorld } from "../src/world/load.ts";
import { levelOf, withWood } from "./levels.ts";
import { cpuTime, figure, medianTimes, type Row, range, times } from "./measure.ts";
import { dice } from "./path-maps.ts";
import { town } from "./town.ts";

/** In metres. With this much wood the town's level has about 5,000 polygons. */
const WOOD = 92;
const WALKS = 200;

type Vector = { x: number; y: number; z: number };

export async function measureMesh(): Promise<Row[]> {
  const flat = town(1_000);
  const rows = withWood(flat.map.rows, WOOD);
  const start = cpuTime();
  const baked = bakeWorld({ ...flat, map: { mesh: levelOf(rows) } });
  const baking = cpuTime() - start;
  const [onMesh, onGrid] = [baked, flat].map((each) => Scene.create(loadWorld(each)).advance(180)) as [Scene, Scene];
  const mesh = onMesh.world.maps.get(undefined) as NavMesh;
  const level = `${figure(mesh.surface.size)} polygons`;
  return [
    await running(onMesh, onGrid),
    await waking(onMesh, onGrid, level),
    ...(await besideRecast(mesh, rows, baking, level)),
  ];
}

async function running(onMesh: Scene, onGrid: Scene): Promise<Row> {
  const took = await medianTimes({ mesh: () => onMesh.advance(30), grid: () => onGrid.advance(30) }, 15, 5, cpuTime);
  assert.ok(Math.abs(onMesh.seq / onGrid.seq - 1) < 0.1, "the two towns did different amounts of work");
  const each = (ms: number) => figure((ms * 1e6) / (1_000 * 300), "ns");
  return {
    work: "Town of 1,000 on a mesh, an agent-tick",
    ours: each(took.mesh),
    against: `on a grid, ${each(took.grid)}`,
    result: times(took.mesh / took.grid),
    target: "at most 2 x",
  };
}

async function waking(onMesh: Scene, onGrid: Scene, level: string): Promise<Row> {
  const wakeOf = (scene: Scene) => {
    const [document, checkpoint] = [JSON.stringify(scene.world.document), scene.checkpoint()];
    return () => Scene.restore(loadWorld(JSON.parse(document)), checkpoint).advance(0.1);
  };
  const took = await medianTimes({ mesh: wakeOf(onMesh), grid: wakeOf(onGrid) }, 31, 15, cpuTime);
  return {
    work: `Waking that town, with ${level}`,
    ours: figure(took.mesh, "ms"),
    against: `on a grid, ${figure(took.grid, "ms")}`,
    result: times(took.mesh / took.grid),
    target: "at most 2 x",
  };
}

/** Uncached paths between random places, on meshes that are baked from the same triangles with the same voxels. */
async function besideRecast(mesh: NavMesh, rows: string[], baking: number, level: string): Promise<Row[]> {
  await init();
  const { positions, indices } = levelOf(rows);
  const voxels = { cs: 0.15, ch: 0.05, tileSize: 128, walkableRadius: 2, walkableHeight: 36, walkableClimb: 8 };
  const start = cpuTime();
  const { navMesh } = generateTiledNavMesh(positions, indices, voxels);
  const theirBaking = cpuTime() - start;
  const query = new NavMeshQuery(navMesh, { maxNodes: 16_384 });
  const roll = dice(7);
  const openPlace = (): Point => {
    const [x, y] = [roll(rows[0]?.length ?? 0), roll(rows.length)];
    return rows[y]?.[x] === "." ? asPoint(x + 0.5, y + 0.5, 0) : openPlace();
  };
  const walks = range(WALKS).map(() => [openPlace(), openPlace()] as const);
  const vectorOf = ([x, z]: Point): Vector => ({ x, y: 0, z });
  const ours = () => walks.map((walk) => createNavigation(mesh).path(...walk) ?? []);
  const theirs = (): Vector[][] =>
    walks.map(([from, to]) => query.computePath(vectorOf(from), vectorOf(to), { maxPathPolys: 2_048 }).path);
  const took = await medianTimes({ ours, theirs }, 7, 3, cpuTime);
  const total = (paths: Point[][]) => paths.reduce((sum, path) => sum + lengthOf(path), 0);
  const share = total(ours()) / total(theirs().map((path) => path.map(({ x, z }): Point => [x, z])));
  assert.ok(Math.abs(share - 1) < 0.1, "the two found different paths");
  const each = (ms: number) => figure((ms * 1_000) / WALKS, "µs");
  return [
    {
      work: `A path over ${level}`,
      ours: each(took.ours),
      against: `recast-navigation, ${each(took.theirs)}`,
      result: `${times(took.ours / took.theirs)}, at ${figure(100 * share)}% of the length`,
      target: "",
    },
    {
      work: `Baking that level, ${rows[0]?.length} by ${rows.length} m`,
      ours: figure(baking / 1_000, "s"),
      against: `recast-navigation, ${figure(theirBaking / 1_000, "s")}`,
      result: times(baking / theirBaking),
      target: "",
    },
  ];
}
