import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { Refusal } from "../../src/core/refusal.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";

/** The most checkpoints taken in one advance. A shorter one is checkpointed on every tick. */
const RESTARTS = 40;
/** Names what `running` adds around a tree. */
const FINISHED = "#finished";

/**
 * A scene played three ways at once: as it is in use, with every agent updated on every tick, and with a restart from
 * a checkpoint at every turn. Each step fails if they disagree. A method that takes no agent means `ann`.
 */
class Played {
  log = [];
  #scenes;
  #events = [[], [], []];
  #compared = 0;

  constructor(world) {
    this.#scenes = [{ log: (line) => this.log.push(line) }, { everyTick: true }, {}].map((options, way) => {
      const scene = Scene.create(world, { log() {}, ...options });
      this.#events[way].push(...scene.keptEvents());
      scene.listen((event) => this.#events[way].push(event));
      return scene;
    });
    this.#compare();
  }

  /** For reading. */
  get scene() {
    return this.#scenes[0];
  }

  #restart() {
    const old = this.#scenes[2];
    this.#scenes[2] = Scene.restore(old.world, old.checkpoint(), { log() {} });
    this.#scenes[2].listen((event) => this.#events[2].push(event));
    return this.#scenes[2];
  }

  #compare() {
    const [usual, everyTick, restarted] = this.#scenes.map((scene, way) => ({
      events: this.#events[way].slice(this.#compared),
      agents: scene.agents().agents,
      entities: scene.entities(),
    }));
    if (!isDeepStrictEqual(usual, everyTick)) expect(usual, "sleeping changed the scene").toEqual(everyTick);
    if (!isDeepStrictEqual(usual, restarted)) expect(restarted, "a restart changed the scene").toEqual(usual);
    this.#compared = this.#events[0].length;
    return this;
  }

  advance(seconds) {
    const ticks = this.scene.ticksIn(seconds);
    const end = this.scene.tick + ticks;
    for (const scene of this.#scenes.slice(0, 2)) scene.advanceTo(end);
    while (this.#scenes[2].tick < end) {
      this.#restart().advanceTo(Math.min(end, this.#scenes[2].tick + Math.ceil(ticks / RESTARTS)));
    }
    return this.#compare();
  }

  /** Advances to a scene time. */
  until(t) {
    return this.advance(Number((t - this.scene.t).toFixed(6)));
  }

  /** Applies a command and gives its answer. */
  answer(type, command = {}) {
    this.#restart();
    const answers = this.#scenes.map((scene) => scene.apply({ type, ...command }));
    expect(answers.slice(1)).toEqual([answers[0], answers[0]]);
    this.#compare();
    return answers[0];
  }

  send(type, command) {
    this.answer(type, command);
    return this;
  }

  /** Applies a command that must be refused and change nothing, and gives the refusal. */
  refusal(type, command = {}) {
    const before = this.scene.checkpoint();
    const refusal = refusalOf(() => this.scene.apply({ type, ...command }));
    expect(this.scene.checkpoint()).toBe(before);
    return refusal;
  }

  offer = (body, agent = "ann") =>
    this.answer("offer", { agent, body: typeof body === "string" ? { kind: body } : body });
  set = (blackboard, agent = "ann") => this.send("patchAgent", { agent, body: { blackboard } });
  share = (shared) => this.send("patchScene", { body: { shared } });
  signal = (name, data = {}, agent = "ann") => this.send("signal", { agent, body: { name, data } });
  elect = (agent = "ann") => this.send("elect", { agent });
  pause = (paused = true, agent = "ann") => this.send("patchAgent", { agent, body: { paused } });
  plug = (socket, body, agent = "ann") => this.send("plug", { agent, socket, body });
  put = (entity, body) => this.send("putEntity", { entity, body });
  patch = (entity, body) => this.send("patchEntity", { entity, body });
  remove = (entity) => this.send("removeEntity", { entity });

  agent = (id = "ann") => this.scene.agent(id);
  keys = (id = "ann") => this.scene.agent(id).blackboard;
  entity = (id) => this.scene.entity(id);
  why = (id = "ann") => this.scene.why(id);

  /** The events whose type starts with that, of everyone or of one agent. */
  events(type = "", agent = undefined) {
    return this.#events[0].filter((event) => event.type.startsWith(type) && (!agent || event.agent === agent));
  }

  /** Each action with its times, as in "sweep 0-2", "serve 2-3 cancelled" and, while it runs, "sweep 3-". */
  actions(agent = "ann") {
    const actions = [];
    for (const { type, name, t, outcome } of this.events("action.", agent)) {
      if (name === FINISHED) continue;
      if (type === "action.started") actions.push({ name, from: t, to: "" });
      if (type !== "action.ended") continue;
      const open = actions.find((action) => action.name === name && action.to === "");
      open.to = outcome === "success" ? `${t}` : `${t} ${outcome}`;
    }
    return actions.map(({ name, from, to }) => `${name} ${from}-${to}`);
  }

  /** The names alone. */
  actionNames = (agent = "ann") => this.actions(agent).map((action) => action.split(" ")[0]);

  /** An agent's events at one time, as in "action.ended sweep cancelled". */
  traceAt(time, agent = "ann") {
    return this.events("", agent)
      .filter(({ t }) => t === time)
      .map(({ type, name, behaviour, kind, outcome, reason }) =>
        [type, name, behaviour, kind, outcome, reason].filter(Boolean).join(" "),
      );
  }

  /** Who took control and when, as in "work 0". */
  control = (agent = "ann") => this.events("behaviour.activated", agent).map(({ behaviour, t }) => `${behaviour} ${t}`);

  /** What was emitted and when, as in "ouch 1.1". */
  emitted = (agent = "ann") =>
    this.events("emitted", agent).flatMap(({ name, t }) => (name === FINISHED ? [] : `${name} ${t}`));

  /** How interrupts ended and when, as in "success 3.1". */
  endings = (agent = "ann") => this.events("interrupt.ended", agent).map(({ outcome, t }) => `${outcome} ${t}`);

  /** How the tree given to `running` ended and when, as in "failure 2". */
  get result() {
    const event = this.events("emitted", "ann").find(({ name }) => name === FINISHED);
    return event ? `${event.data.outcome} ${event.t}` : "running";
  }
}

export const sceneOf = (world, extensions = {}) => new Played(loadWorld(world, extensions));

/** A world in which `ann`, at the origin, walks a tile a second and has each job, need and behaviour that it lists. */
export function withAnn({ archetype = {}, ann = {}, archetypes = {}, agents = [], ...world }) {
  const [job] = Object.keys(world.jobs ?? {});
  const [needs, behaviours] = [world.needs, world.behaviours].map((section) => Object.keys(section ?? {}));
  return {
    ...world,
    archetypes: { person: { speed: 1, ...(job && { job }), needs, behaviours, ...archetype }, ...archetypes },
    agents: [{ id: "ann", archetype: "person", ...ann }, ...agents],
  };
}

/** A job of one duty. */
export const jobOf = (...steps) => ({ duties: [{ steps }] });

/** A world in which `ann` runs a tree once, as the first step of her job. */
export function worldRunning(tree, world = {}) {
  const report = { emit: FINISHED, data: { outcome: "outcome" } };
  const once = { succeed: { all: [tree], finally: [report] } };
  return withAnn({ ...world, jobs: { work: jobOf(once, { name: FINISHED, idle: 1e6 }), ...world.jobs } });
}

export const running = (tree, world = {}, extensions = {}) => sceneOf(worldRunning(tree, world), extensions);

/** An action of that name that takes so many seconds. */
export const act = (play, seconds = 1, modifiers = {}) => ({ play, for: seconds, ...modifiers });

/** The same, failing at its end. */
export const failing = (play, seconds = 1) => [act(play, seconds), { check: false }];

export function refusalOf(attempt) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  return expect.unreachable("it was not refused");
}
