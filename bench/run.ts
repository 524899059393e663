// `npm run bench [NAME...]`. docs/benchmarks.md has the method and the figures.
import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { fileURLToPath } from "node:url";
import { figure, type Row } from "./measure.ts";

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  guards: async () => (await import("./guards/measure.ts")).measureGuards(),
  shared: async () => (await import("./guards/measure.ts")).measureSharedGuards(),
  town: async () => (await import("./scale.ts")).measureTown(),
  sight: async () => (await import("./scale.ts")).measureSight(),
  growth: async () => (await import("./scale.ts")).measureGrowth(),
  paths: async () => (await import("./paths.ts")).measurePaths(),
  interiors: async () => (await import("./places.ts")).measureInteriors(),
  passing: async () => (await import("./places.ts")).measurePassing(),
  mesh: async () => (await import("./mesh.ts")).measureMesh(),
  plans: async () => (await import("./plans.ts")).measurePlans(),
  offers: async () => (await import("./offers/measure.ts")).measureOffers(),
  waking: async () => (await import("./scale.ts")).measureWaking(),
  players: async () => (await import("./people.ts")).measurePlayers(),
  gossip: async () => (await import("./people.ts")).measureGossip(),
  joining: async () => (await import("./sockets/rush.ts")).measureJoining(),
  rush: async () => (await import("./sockets/rush.ts")).measureRush(),
  following: async () => (await import("./sockets/crowd.ts")).measureFollowing(),
  crowd: async () => (await import("./sockets/crowd.ts")).measureCrowd(),
  bytes: async () => (await import("./sockets/bytes.ts")).measureBytes(),
  steps: async () => (await import("./steps.ts")).measureSteps(),
  unwatched: async () => (await import("./costs/measure.ts")).measureIdleCost(),
  history: async () => (await import("./costs/history.ts")).measureHistory(),
  watched: async () => (await import("./costs/measure.ts")).measureWatchedCost(),
  village: async () => (await import("./costs/measure.ts")).measureVillageCost(),
};

const [first, ...rest] = process.argv.slice(2);

if (first === "--only") {
  for (const { work, ours, against, result, target } of (await BENCHMARKS[rest[0] as string]?.()) ?? []) {
    console.log(`| ${[work, ours, against, result, target].join(" | ")} |`);
  }
} else {
  const names = first === undefined ? Object.keys(BENCHMARKS) : [first, ...rest];
  const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown) throw new Error(`no benchmark "${unknown}"; there are ${Object.keys(BENCHMARKS).join(", ")}`);
  console.log(
    `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${figure(loadavg()[0] as number)}\n`,
  );
  console.log("| Work | Townsfolk | Against | Result | Target |\n| --- | --- | --- | --- | --- |");
  // Each benchmark gets a process, so that none inherits another's heap or compiled code.
  for (const name of names) {
    execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), "--only", name], {
      stdio: "inherit",
    });
  }
}
