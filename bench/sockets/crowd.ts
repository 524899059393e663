import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../schemas/common.ts";
import { figure, median, type Row, range, times } from "../measure.ts";
import { town } from "../town.ts";
import { areaAround, Player } from "./player.ts";
import { SCENE, type Server, withScene } from "./server.ts";

const MOVE_MS = 100;
/** The players take turns in this many groups, since real ones do not all move in the same instant. */
const GROUPS = 20;
const SECONDS = 8;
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

  /** The cores that workerd uses while the crowd moves. A following area is sent as often as a token may send one. */
  async cores(areas: "fixed" | "following", seconds = SECONDS): Promise<number> {
    const { server } = this;
    await server.call("PATCH", SCENE, { clock: { paused: false } });
    const [cpuBefore, start, firstTurn] = [server.cpuSeconds, performance.now(), this.#turns];
    for (let turn = 0; turn < (seconds * 1_000 * GROUPS) / MOVE_MS; turn++) {
      const wait = start + (turn * MOVE_MS) / GROUPS - performance.now();
      if (wait > 0) await sleep(wait);
      this.#move(firstTurn + turn, areas === "following");
      this.#turns++;
    }
    // A server that has fallen behind is charged for catching up.
    await Promise.all(this.#players.map((player) => player.flush()));
    const cores = (server.cpuSeconds - cpuBefore) / seconds;
    await server.call("PATCH", SCENE, { clock: { paused: true } });
    return cores;
  }

  leave(): void {
    for (const { socket } of this.#players) socket.terminate();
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
