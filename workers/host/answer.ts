import type { Command } from "../../schemas/commands.ts";
import type { WorldResult } from "../../schemas/http.ts";
import { OWN_OBJECT } from "../../schemas/own.ts";
import { Travel } from "../../schemas/travel.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { isEmpty } from "../../src/core/value.ts";
import { validate } from "../../src/document/validate.ts";
import { permit } from "../access/permit.ts";
import type { RateLimiter } from "../access/rate-limiter.ts";
import { type Redactor, redactorFor } from "../access/redactor.ts";
import { HostRefusal } from "../core/failure.ts";
import { isChange } from "../core/idempotency.ts";
import type { LeaseReply, SceneAsk, SceneRequest, Success } from "../core/protocol.ts";
import { json } from "../core/protocol.ts";
import { wasIgnored } from "../core/releases.ts";
import { checkSceneId } from "../core/scene-id.ts";
import type { HostedScene, WorldUpdate } from "../scene/hosted-scene.ts";
import { enter, move } from "../sockets/players.ts";
import { applyBatch } from "./batch.ts";
import { checkOwnCommand, checkPresent, putOwnAgent } from "./own-agent.ts";
import { readPast, rollBack } from "./past.ts";
import { read } from "./read.ts";
import type { Runtime } from "./runtime.ts";
import { loadSave } from "./saves.ts";

export const DONE: Success = { ok: true };

export const setAsideRefusal = () =>
  new Refusal(
    "conflict",
    "this scene is set aside, having failed to wake three times; GET its save, PUT a world or a save to restore it, roll it back, or DELETE it",
  );

export function worldAnswer(runtime: Runtime, update: WorldUpdate): Success {
  const result: WorldResult = { ...runtime.view(), ...update };
  return { ...json(result), etag: runtime.hosted.header.etag };
}

/** Serves one request, at most once for each idempotency key. The caller must hold the answer back until the commit. */
export function answer(runtime: Runtime, request: SceneRequest<SceneAsk>, limiter: RateLimiter): Success {
  const { hosted } = runtime;
  const { ask, once, pass, handlerDepth = 0 } = request;
  const earlier = once && hosted.receipts.find(once, hosted.now);
  if (earlier && !wasIgnored(ask, earlier)) return earlier;
  if (hosted.isSetAside && !isRecovery(ask)) throw setAsideRefusal();
  const permitted = pass ? permit(ask, { pass, scene: hosted.scene, limiter }) : ask;
  const success = runtime.handlers.atDepth(handlerDepth, () => perform(runtime, { ...request, ask: permitted }));
  if (success.deferred) return success;
  if (isChange(ask) && handlerDepth === 0) hosted.pace.noteChange(hosted.now);
  if (once) hosted.addReceipt(once, success);
  return success;
}

/** The requests that a scene still serves while it is set aside. */
function isRecovery(ask: SceneAsk): boolean {
  if (ask.type === "read") return ask.read.of === "save" || ask.read.of === "scene";
  return (
    ["putWorld", "readPast", "rollback"].includes(ask.type) ||
    (ask.type === "command" && ask.command.type === "loadSave")
  );
}

function perform(runtime: Runtime, request: SceneRequest<SceneAsk>, wantsView = true): Success {
  const { ask, pass, leaseReply, prepared } = request;
  const { hosted } = runtime;
  const redactor = redactorFor(hosted.scene.world, pass);
  switch (ask.type) {
    case "read":
      if (ask.read.of === "agent" || ask.read.of === "why") checkPresent(runtime, ask.read.id);
      if (ask.read.of === "save") return { ok: true, pieces: hosted.scene.savePieces(hosted.archive) };
      return ask.read.of === "scene" ? sceneAnswer(runtime, redactor) : json(read(runtime, ask.read, redactor));
    case "command":
      if (ask.command.type === "loadSave") return loadSave(runtime, ask.command, ask.save);
      return command(runtime, ask.command, redactor, leaseReply, wantsView);
    case "patchScene": {
      // The engine may refuse its part of the patch, so that part is applied before the pace's.
      const { clock: { paused, speed, ...time } = {}, ...body } = ask.change;
      hosted.apply({ type: "patchScene", body: isEmpty(time) ? body : { ...body, clock: time } });
      if (ask.change.clock) hosted.changeClock({ paused, speed });
      return sceneAnswer(runtime, redactor);
    }
    case "batch":
      return applyBatch(hosted, ask, (each) => perform(runtime, { scene: hosted.header.id, ask: each }, ask.views));
    case "advance":
      hosted.advance(ask.seconds);
      return sceneAnswer(runtime, redactor);
    case "readPast":
      return readPast(runtime, ask.read);
    case "rollback":
      return rollBack(runtime, ask, prepared);
    case "putWorld":
      checkRevision(ask.ifMatch, hosted.header.etag);
      return worldAnswer(runtime, hosted.updateWorld(ask.world, ask));
    case "putOwnAgent":
      checkRevision(ask.ifMatch, hosted.header.etag);
      return putOwnAgent(runtime, ask);
    case "join":
      if (pass) enter(hosted, pass.grant);
      return DONE;
    case "move":
      move(hosted, ask, pass?.grant);
      return DONE;
    default:
      return json(runtime.peers.reply(ask));
  }
}

const sceneAnswer = (runtime: Runtime, redactor: Redactor): Success => ({
  ...json(redactor.scene(runtime.view())),
  etag: runtime.hosted.header.etag,
});

function command(
  runtime: Runtime,
  command: Command,
  redactor: Redactor,
  leaseReply: LeaseReply | undefined,
  wantsView: boolean,
): Success {
  const { hosted } = runtime;
  const { lease } = runtime.peers;
  checkOwnCommand(hosted, command);
  if ("agent" in command) checkPresent(runtime, command.agent);
  if (command.type === "offer" && lease.covers(command.agent)) {
    return json(redactor.result(lease.offer(command, leaseReply)));
  }
  if (command.type === "travel") return travel(hosted, command);
  const result = hosted.apply(command, "command", wantsView);
  if (command.type !== "putAgent" && command.type !== "putEntity") return json(redactor.result(result));
  const { created, agent, entity } = result as { created: boolean; agent?: unknown; entity?: unknown };
  return { ...json(redactor.result(agent ?? entity)), created };
}

function travel(hosted: HostedScene, command: Command<"travel">): Success {
  const { to } = validate(Travel, command.body);
  if (to !== OWN_OBJECT) checkSceneId(to, "to");
  hosted.apply(command);
  return DONE;
}

/** `etag` is undefined when there is no scene. Weak tags match too, since a proxy that compresses makes tags weak. */
export function checkRevision(ifMatch: string | undefined, etag: string | undefined): void {
  if (ifMatch === undefined) return;
  const tags = ifMatch.split(",").map((tag) => tag.trim().replace(/^W\/|"/g, ""));
  if (etag !== undefined && (tags.includes("*") || tags.includes(etag))) return;
  throw new HostRefusal(412, "If-Match does not name the scene's present world; GET it again and redo your edit");
}
