import { Logger } from "../../../workers/core/log.ts";
import type { Platform, Rows, Socket } from "../../../workers/core/platform.ts";
import type { Answer, SceneRequest } from "../../../workers/core/protocol.ts";
import { SceneHost } from "../../../workers/host/scene-host.ts";
import type { Cloud } from "./cloud.ts";

export const FAULTS = ["failedWrite", "crashBeforeCommit", "crashAfterCommit", "killedWake"] as const;

/** It strikes the first commit or wake after `skip` of them. */
export interface Fault {
  kind: (typeof FAULTS)[number];
  skip: number;
}

export const INJECTED = "an injected fault";
const ALARM_RETRY_MS = 2_000;
const never = () => new Promise<never>(() => {});

/** One stay in memory. A `dying` one still stores what it is in the middle of, but nothing that it says gets out. */
interface Life {
  state: "alive" | "dying" | "dead";
  host?: SceneHost;
  ended: Promise<undefined>;
  end(): void;
}

/** `answer` is what the host said, if it got so far. */
export interface Outcome {
  answer?: Answer;
  isHeard: boolean;
}

/** A Durable Object as the host sees it: storage and an alarm that last, and memory that does not. */
export class SimulatedObject {
  stored = new Map<number, Uint8Array>();
  alarmAt: number | null = null;
  fault: Fault | undefined;
  /** Of its newest incoming request, from which Cloudflare counts the depth of its outgoing ones. */
  depth = 0;
  readonly sockets = new Set<Socket>();
  #life: Life | undefined;
  /** Faults since the last commit. Three would set the scene aside, which has tests of its own. */
  #strikes = 0;

  constructor(readonly cloud: Cloud) {}

  get host(): SceneHost {
    return this.#alive().host;
  }

  get rows(): Rows {
    return this.#rowsFor({ state: "alive" } as Life);
  }

  async ask(request: SceneRequest, depth = 1): Promise<Outcome> {
    this.depth = depth;
    const life = this.#alive();
    const answer = await Promise.race([life.host.ask(structuredClone(request)), life.ended]);
    if (answer?.pieces) answer.body = answer.pieces.splice(0).join("");
    return { answer, isHeard: life.state === "alive" };
  }

  async ring(): Promise<void> {
    this.depth = 0;
    const life = this.#alive();
    await Promise.race([life.host.alarm(), life.ended]);
    if (life.state !== "alive") this.alarmAt ??= this.cloud.now + ALARM_RETRY_MS;
  }

  /** Loses memory and sockets, as a crash, an eviction or a deploy does. */
  stop(): void {
    this.#forget();
    for (const socket of this.sockets) socket.close(1006);
  }

  /** Loses memory and keeps sockets, unless a timer keeps it awake. */
  hibernate(): void {
    if (!this.cloud.hasTimers(this)) this.#forget();
  }

  /** Whether what the host says now would get out. */
  get isAudible(): boolean {
    return this.#life?.state === "alive";
  }

  #forget(): void {
    const life = this.#life;
    if (!life) return;
    life.state = "dead";
    life.end();
    this.#life = undefined;
    this.cloud.cancelTimers(this);
  }

  #alive(): Life {
    if (this.#life) return this.#life;
    const life = { state: "alive" } as Life;
    life.ended = new Promise((resolve) => {
      life.end = () => resolve(undefined);
    });
    life.host = new SceneHost(this.#platformFor(life), {
      extensions: this.cloud.extensions,
      handlers: this.cloud.handlers,
    });
    this.#life = life;
    return life;
  }

  #platformFor(life: Life): Platform {
    const { cloud } = this;
    const whileAlive = async (call) => {
      const result = life.state === "alive" ? call() : never();
      await result.catch(() => {});
      return life.state === "alive" ? result : never();
    };
    return {
      rows: this.#rowsFor(life),
      alarm: {
        set: (at) => {
          if (life.state !== "dead") this.alarmAt = at;
        },
      },
      clock: {
        now: () => cloud.now,
        after: (ms, work) => (life.state === "alive" ? cloud.after(ms, work, this) : () => {}),
      },
      listing: { doubt: async () => {}, settle: async () => {} },
      poster: { problemWith: () => undefined, post: (post) => whileAlive(() => cloud.post(post)) },
      ask: (request) => whileAlive(() => cloud.relay(request, this.depth + 1)),
      openSockets: () => [...this.sockets],
      uniqueId: () => cloud.uniqueId(),
      log: new Logger((entry) => life.state === "dead" || cloud.logs.push(JSON.stringify(entry))),
    };
  }

  #rowsFor(life: Life): Rows {
    const between = (from, to) => [...this.stored.keys()].filter((id) => id >= from && id < to).sort((a, b) => a - b);
    const change = (work) => {
      if (life.state === "dead") throw new Error(INJECTED);
      return work();
    };
    return {
      read: (from, to) => between(from, to).map((id) => this.stored.get(id)),
      write: (id, bytes) => change(() => this.stored.set(id, bytes.slice())),
      delete: (from, to) => change(() => between(from, to).filter((id) => this.stored.delete(id)).length),
      deleteAll: async () => change(() => this.stored.clear()),
      transaction: (writes) => change(() => this.#commit(life, writes)),
      sync: async () => {
        if (!this.#strikesNow("killedWake")) return;
        this.stop();
        await never();
      },
    };
  }

  #commit(life: Life, writes: () => void): void {
    const before = new Map(this.stored);
    try {
      writes();
      if (life.state === "dying") return;
      const isCrash = this.#strikesNow("crashBeforeCommit");
      if (isCrash) this.stop();
      if (isCrash || this.#strikesNow("failedWrite")) throw new Error(INJECTED);
    } catch (error) {
      this.stored = before;
      throw error;
    }
    if (this.#strikesNow("crashAfterCommit")) {
      life.state = "dying";
      this.cloud.after(0, () => this.stop(), this, "first");
    }
    this.#strikes = 0;
  }

  #strikesNow(kind: Fault["kind"]): boolean {
    if (this.fault?.kind !== kind || this.#strikes >= 2 || this.fault.skip-- > 0) return false;
    this.fault = undefined;
    this.#strikes++;
    this.cloud.count(kind);
    return true;
  }
}
