import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../schemas/common.ts";
import { figure, median, type Row, range, times } from "../measure.ts";
import { town } from "../town.ts";
import { areaAround, Player } from "./player.ts";
import { withFirstRelease } from "./release.ts";
import { SCENE, type Server, withScene } from "./server.ts";

/** The scene and its players run slowed down, so that even a server that needs two cores keeps up, and skips no work. */
const SPEED = 0.4;
const MOVE_MS = 100;
/** The players take turns in this many groups, since real ones do not all move in the same instant. */
const GROUPS = 20;
const SECONDS = 6;
const ROUNDS = 3;
const TOWN = town(10_000);

/** Players go round circles of 10 tiles at 4 tiles a second, all over the town. */
function placeOf(player: number, moves: number): Point {
  const angle = player + moves * 0.04;
  const along = (step: number, offset: number) =>
    Math.round((20 + ((player * step) % 1) * 400 + offset * 10) * 100) / 100;
  return [along(0.754878, Math.cos(angle)), along(0.56984, Math.sin(angle))];
}

/** Players who move ten times a second. */
export class Crowd {
  readonly #players: Player[] = [];
  #turns = 0;

  constructor(private readonly server: Server) {}

  async growTo(size: number): Promise<void> {
    for (let i = this.#players.length; i < size; i++) {
      this.#players.push(await Player.join(this.server, `p${i}`, { at: placeOf(i, 0) }));
    }
  }

  /** The CPU seconds that workerd uses for each scene second while the crowd moves. A following area is sent as often as a token may send one. */
  async cores(areas: "fixed" | "following", seconds = SECONDS): Promise<number> {
    const { server } = this;
    await server.call("PATCH", SCENE, { clock: { paused: false, speed: SPEED } });
    const [cpuBefore, start, firstTurn] = [server.cpuSeconds, performance.now(), this.#turns];
    const framesBefore = this.#frames;
    for (let turn = 0; turn < (seconds * 1_000 * GROUPS) / MOVE_MS; turn++) {
      const wait = start + (turn * MOVE_MS) / GROUPS / SPEED - performance.now();
      if (wait > 0) await sleep(wait);
      this.#move(firstTurn + turn, areas === "following");
      this.#turns++;
    }
    // A server that has fallen behind is charged for catching up.
    await Promise.all(this.#players.map((player) => player.flush()));
    const cores = (server.cpuSeconds - cpuBefore) / seconds;
    const share = (this.#frames - framesBefore) / this.#players.length / ((seconds * 1_000) / MOVE_MS);
    if (share < 0.9) console.error(`the server fell behind, and sent only ${Math.round(share * 100)}% of its frames`);
    await server.call("PATCH", SCENE, { clock: { paused: true } });
    return cores;
  }

  leave(): void {
    for (const { socket } of this.#players) socket.terminate();
  }

  get #frames(): number {
    return this.#players.reduce((sum, { frames }) => sum + frames, 0);
  }

  #move(turn: number, follows: boolean): void {
    const moves = Math.floor(turn / GROUPS);
    for (let i = turn % GROUPS; i < this.#players.length; i += GROUPS) {
      const player = this.#players[i] as Player;
      assert.equal(player.socket.readyState, player.socket.OPEN);
      const at = placeOf(i, moves);
      player.send({ type: "move", at });
      if (follows && (moves + i) % 2 === 0) player.send({ type: "watch", area: areaAround(at) });
    }
  }
}

export function withCrowd<T>(use: (crowd: Crowd, server: Server) => Promise<T>, root?: string): Promise<T> {
  const serve = async (server: Server) => {
    await server.call("PATCH", SCENE, { clock: { paused: true } });
    for (const _ of range(6)) await server.call("POST", `${SCENE}/advance`, { seconds: 10 });
    const crowd = new Crowd(server);
    return use(crowd, server).finally(() => crowd.leave());
  };
  return withScene(TOWN, serve, root);
}

export function measureFollowing(): Promise<Row[]> {
  return withCrowd(async (crowd) => {
    await crowd.growTo(20);
    await crowd.cores("following");
    const rounds = [];
    for (const _ of range(ROUNDS))
      rounds.push({ fixed: await crowd.cores("fixed"), following: await crowd.cores("following") });
    return [
      {
        work: "10,000 agents, and 20 players whose areas follow them",
        ours: figure(median(rounds.map(({ following }) => following)), "cores"),
        against: `fixed areas, ${figure(median(rounds.map(({ fixed }) => fixed)), "cores")}`,
        result: times(median(rounds.map(({ fixed, following }) => following / fixed))),
        target: "at most 1.3 x",
      },
    ];
  });
}

async function coresWith(crowd: Crowd, players: number, areas: "fixed" | "following"): Promise<number> {
  await crowd.growTo(players);
  await crowd.cores(areas);
  const rounds = [];
  for (const _ of range(ROUNDS)) rounds.push(await crowd.cores(areas));
  return median(rounds);
}

export async function measureCrowd(): Promise<Row[]> {
  const { few, many } = await withCrowd(async (crowd) => ({
    few: await coresWith(crowd, 30, "following"),
    many: await coresWith(crowd, 300, "following"),
  }));
  const released = await withFirstRelease((root) => withCrowd((crowd) => coresWith(crowd, 300, "fixed"), root));
  return [
    {
      work: "10,000 agents, and 300 players whose areas follow them",
      ours: figure(many, "cores"),
      against: `0.1.0 with fixed areas, ${figure(released, "cores")}`,
      result: times(many / released),
      target: "under 0.5 x",
    },
    {
      work: "Its CPU for each player",
      ours: figure((many / 300) * 1e3, "ms a second"),
      against: `30 players, ${figure((few / 30) * 1e3, "ms a second")}`,
      result: times(many / 300 / (few / 30)),
      target: "at most 1 x",
    },
  ];
}
