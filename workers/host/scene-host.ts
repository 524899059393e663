import { ownerOf } from "../../schemas/own.ts";
import { RateLimiter } from "../access/rate-limiter.ts";
import { failureOf, isRefusal } from "../core/failure.ts";
import { isFromPeer } from "../core/idempotency.ts";
import type { Platform } from "../core/platform.ts";
import type { Answer, SceneAsk, SceneRequest, StorageAsk, Success } from "../core/protocol.ts";
import { checkKnown } from "../core/releases.ts";
import { HandlerRunner } from "../handlers/runner.ts";
import { CallDepth } from "../peers/call-depth.ts";
import { callPeer } from "../peers/peer-call.ts";
import { keepWallTime } from "../scene/wall-clock.ts";
import { Connections } from "../sockets/connections.ts";
import { Gateway } from "../sockets/gateway.ts";
import { SceneStore } from "../storage/scene-store.ts";
import { WebhookDispatcher } from "../webhooks/dispatcher.ts";
import { answer, checkRevision, DONE, setAsideRefusal } from "./answer.ts";
import { deleteAfterJourneys } from "./deletion.ts";
import { isRequest, type Job, JobQueue, needsScene, type SceneWork, type Task, type Work } from "./job-queue.ts";
import { noSuchScene, SceneLifecycle } from "./lifecycle.ts";
import type { HostOptions } from "./options.ts";
import { withReplay } from "./past.ts";
import type { Runtime } from "./runtime.ts";
import { stubOver } from "./scene-stub.ts";
import { Timer } from "./timer.ts";

const ALARM_BACKOFF_MS = 30_000;
/** An offer asks the home scene again only when another offer has used up the lease that the two shared. */
const LEASE_ROUNDS = 3;

/** Whether the request may prove too long or too large when it is half done, and have to be rolled back. */
const isRisky = (ask: SceneAsk) =>
  ["advance", "batch", "putWorld", "putOwnAgent", "rollback"].includes(ask.type) ||
  (ask.type === "command" && ask.command.type === "loadSave");

/**
 * Hosts one scene. Requests, messages, ticks and alarms wait in one queue, and are taken a batch at a time: catch up,
 * apply, commit once, answer. Nothing is awaited between the four, so no answer tells of a change that is not stored.
 */
export class SceneHost {
  /** Takes each socket's open, message and close events. */
  readonly sockets: Gateway;

  readonly #platform: Platform;
  readonly #lifecycle: SceneLifecycle;
  readonly #queue: JobQueue;
  readonly #timer: Timer;
  readonly #limiter: RateLimiter;
  readonly #connections: Connections;
  readonly #runner: HandlerRunner;
  readonly #depth = new CallDepth();
  /** Requests that the usage meter has not yet counted. */
  #requests = 0;

  constructor(platform: Platform, options: HostOptions = {}) {
    const enqueue = (task: Task) => this.#queue.add(task);
    const requestBatch = () => void enqueue(() => {});
    const store = new SceneStore(platform.rows);
    const connections = new Connections(platform, requestBatch);
    const dispatcher = new WebhookDispatcher(platform.poster, (task) => enqueue(({ outbox }) => task(outbox)));
    const runner = new HandlerRunner(
      options.handlers ?? {},
      platform.clock,
      // A handler may change its own objects later, so its request is copied, as RPC would copy it.
      (id, handlerDepth) => stubOver(id, (request) => this.#submit({ ...structuredClone(request), handlerDepth })),
      (task) => enqueue(({ handlers }) => task(handlers)),
    );
    this.#runner = runner;
    this.#platform = platform;
    this.#lifecycle = new SceneLifecycle(
      { platform, store, connections, dispatcher, runner, depth: this.#depth, enqueue },
      options,
    );
    this.#queue = new JobQueue(platform.clock, (first) => this.#drain(first));
    this.#timer = new Timer(platform.clock, requestBatch);
    this.#limiter = new RateLimiter(platform.clock);
    this.#connections = connections;
    this.sockets = new Gateway(platform, connections, this.#limiter, (request) => this.#submit(request));
  }

  /** Never rejects. */
  async ask(request: SceneRequest): Promise<Answer> {
    this.#requests++;
    this.#depth.noteRequest(request);
    try {
      checkKnown(request.ask);
      if (request.pass) this.#limiter.admit(request.pass, request.ask);
    } catch (error) {
      return failureOf(error, this.#platform.log);
    }
    const { ask } = request;
    if (ask.type === "ticket") return this.sockets.issueTicket();
    if (ask.type === "delete") return deleteAfterJourneys({ ...request, ask }, this.#queue, this.#platform.clock);
    if (ask.type !== "readPast" && ask.type !== "rollback") return this.#submit(request);
    return withReplay(request, {
      submit: (each) => this.#submit(each),
      runtime: () => this.#lifecycle.runtime,
      log: this.#platform.log,
    });
  }

  /** Safe to call early, late or twice. */
  async alarm(): Promise<void> {
    this.#depth.noteAlarm();
    const outcome = await this.#queue.add("alarm");
    if (!outcome.ok && outcome.status >= 500) this.#platform.alarm.set(this.#platform.clock.now() + ALARM_BACKOFF_MS);
  }

  async #submit(request: SceneRequest): Promise<Answer> {
    if (this.#queue.isFull) return { ok: false, status: 429, detail: "too many requests are waiting for this scene" };
    let outcome = await this.#queue.add(request as Work);
    // The lease is awaited outside the queue, so two objects that call each other cannot deadlock.
    for (let round = 0; !outcome.ok && outcome.leaseRequest; round++) {
      const { leaseRequest, ...failure } = outcome;
      if (round === LEASE_ROUNDS) return failure;
      const leaseReply = {
        n: leaseRequest.ask.n,
        answer: await callPeer(this.#platform, this.#depth.stamp(leaseRequest)),
      };
      outcome = await this.#queue.add({ ...request, leaseReply } as Work);
    }
    return outcome;
  }

  async #drain(first: Job): Promise<void> {
    const lifecycle = this.#lifecycle;
    let jobs = [first];
    try {
      if (!needsScene(first)) return first.resolve(await this.#fromStorage(first.work as SceneRequest<StorageAsk>));
      const header = lifecycle.header();
      if (!header) return await this.#withNoScene(first);
      const batch = [first, ...this.#queue.takeBatch()];
      jobs = batch;
      const isWaking = !lifecycle.runtime;
      this.#runBatch(lifecycle.runtime ?? (await lifecycle.wake(header)), batch, isWaking);
    } catch (error) {
      const failure = failureOf(error, this.#platform.log);
      for (const job of jobs) job.resolve(failure);
      if (isRefusal(error)) return;
      // A failed transaction rolls back storage but not memory.
      lifecycle.unload();
      this.#timer.set(Infinity);
      this.#connections.closeAll(failure);
    }
  }

  async #fromStorage(request: SceneRequest<StorageAsk>): Promise<Success> {
    const success = await this.#lifecycle.answerFromStorage(request);
    if (request.ask.type === "delete") {
      this.#timer.set(Infinity);
      this.#runner.abortAll();
      this.#connections.closeAll(failureOf(noSuchScene(request.scene), this.#platform.log));
    }
    return success;
  }

  async #withNoScene(job: Job<SceneWork>): Promise<void> {
    const { work } = job;
    if (!isRequest(work)) return job.resolve(DONE);
    // These calls must not bring back a deleted scene whose world is bundled.
    if (work.ask.type === "confirm" || work.handlerDepth) throw noSuchScene(work.scene);
    this.#requests = 0;
    const created = this.#create(work);
    if (!created) {
      await this.#lifecycle.createBundled(work.scene);
      return this.#queue.putBack([job]);
    }
    job.resolve(await created);
    this.#lifecycle.runtime?.send();
  }

  /** Returns undefined unless the request carries a world to create the scene from. */
  #create(request: SceneRequest<SceneAsk>): Promise<Success> | undefined {
    const { scene, ask } = request;
    const lifecycle = this.#lifecycle;
    const serve = (runtime: Runtime) => answer(runtime, request, this.#limiter);
    if (ownerOf(scene) === undefined)
      return ask.type === "putWorld" ? lifecycle.create({ ...request, ask }) : undefined;
    if (ask.type === "putOwnAgent") {
      checkRevision(ask.ifMatch, undefined);
      return lifecycle.createOwn(scene, ask.world, serve);
    }
    if (ask.type !== "greet" || !ask.orCreate) return undefined;
    const { world, home } = ask.orCreate;
    return lifecycle.createOwn(scene, world, (runtime) => {
      runtime.peers.lease.setHome(home);
      return serve(runtime);
    });
  }

  #runBatch(runtime: Runtime, jobs: Job<SceneWork>[], isWaking: boolean): void {
    this.#begin(runtime, jobs, isWaking);
    const answers: [Job, Answer][] = [];
    for (const job of jobs) {
      try {
        answers.push([job, this.#runJob(runtime, job.work)]);
      } catch (error) {
        const failure = failureOf(error, runtime.hosted.log);
        answers.push([job, failure]);
        if (isRefusal(error)) continue;
        // Memory may be half changed. The other jobs were not at fault, and run again once the scene is reloaded.
        this.#lifecycle.unload();
        this.#queue.putBack(jobs.filter((other) => other !== job));
        job.resolve(failure);
        return;
      }
    }
    this.#finish(runtime);
    for (const [job, outcome] of answers) job.resolve(outcome);
  }

  #begin(runtime: Runtime, jobs: Job<SceneWork>[], isWaking: boolean): void {
    const { hosted } = runtime;
    const { counters } = hosted.meter;
    const traffic = this.sockets.takeTraffic();
    counters.requests += this.#requests + traffic.requests;
    counters.messages += traffic.messages;
    this.#requests = 0;
    hosted.startBatch();
    if (jobs.some(({ work }) => work === "alarm")) hosted.noteAlarm();

    runtime.catchUp();
    const isWatched = this.#connections.size > 0;
    const requests = jobs.map(({ work }) => work).filter(isRequest);
    const asks = requests.map(({ ask }) => ask);
    hosted.pace.setWatched(isWatched, hosted.now);
    // Calls from peers and handlers do not count, so scenes that only keep each other or themselves busy still sleep.
    if (isWatched || requests.some(({ ask, handlerDepth }) => !isFromPeer(ask) && !handlerDepth))
      hosted.pace.noteRequest(hosted.now);
    keepWallTime(hosted);
    if (isWaking) this.#lifecycle.updateBundledWorld(hosted);
    // A rollback loses all that is unstored, such as players' moves or the fact that this wake succeeded.
    const isAtRisk = hosted.commits.dueAt < Infinity && asks.some(isRisky);
    if (isAtRisk) hosted.markDirty("riskyRequest");
    if (isAtRisk || (isWaking && asks.length > 0)) runtime.commit();
  }

  #runJob(runtime: Runtime, work: SceneWork): Success {
    if (isRequest(work)) return answer(runtime, work, this.#limiter);
    if (work !== "alarm" && !runtime.hosted.isSetAside) work(runtime);
    return DONE;
  }

  /** Commits, and only then lets the outputs send. */
  #finish(runtime: Runtime): void {
    if (runtime.hosted.isSetAside) {
      this.#connections.closeAll(failureOf(setAsideRefusal(), this.#platform.log));
      return;
    }
    runtime.commit();
    runtime.send();
    const { nextTimer } = runtime;
    this.#timer.set(nextTimer);
    if (nextTimer === Infinity && !runtime.isBusy) runtime.hosted.meter.sleep();
  }
}
