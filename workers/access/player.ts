import type { Place, Point } from "../../schemas/common.ts";
import type { Grant } from "../../schemas/tokens.ts";
import type { EntityView } from "../../schemas/views.ts";
import { distance, isWithin } from "../../src/core/geometry.ts";
import { mapOf, onMap, onSameMap, type Position, toPoint } from "../../src/core/position.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { quote } from "../../src/core/suggest.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { MoveTooFast } from "../core/failure.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { RateLimiter } from "./rate-limiter.ts";
import { forbidden } from "./scopes.ts";

export interface TokenContext {
  pass: VerifiedToken;
  scene: Scene;
  limiter: RateLimiter;
}

/** The player that a token acts as. */
export class Player {
  readonly id: string;
  readonly #grant: Grant;
  readonly #context: TokenContext;

  constructor(context: TokenContext) {
    this.#context = context;
    this.#grant = context.pass.grant;
    this.id = this.#grant.player as string;
    const { scene } = context;
    const kind = scene.has(this.id);
    if (kind === "agent" || (kind && !scene.entity(this.id).player)) throw forbidden(`${quote(this.id)} is no player`);
  }

  get at(): Point {
    return this.#entity.at;
  }

  get #entity(): EntityView {
    const { scene } = this.#context;
    if (scene.has(this.id)) return scene.entity(this.id);
    throw new Refusal("conflict", `the player ${quote(this.id)} is not in the scene; open its socket and move first`);
  }

  checkSelf(field: string, id: string | undefined): void {
    if (id !== undefined && id !== this.id) throw forbidden(`${field}: this token acts only as ${quote(this.id)}`);
  }

  checkListed(list: "kinds" | "signals", name: string): void {
    if (!this.#grant[list].includes(name)) throw forbidden(`${quote(name)} is not among this token's ${list}`);
  }

  checkReach(place: Place): void {
    const { reach } = this.#grant;
    const [here, there] = [onMap(this.at, this.#context.scene.entity(this.id).map), this.#positionOf(place)];
    if (isWithin(here, there, reach)) return;
    if (!onSameMap(here, there))
      throw forbidden(`${JSON.stringify(place)} is on another map, and so beyond this token's reach`);
    throw forbidden(`${JSON.stringify(place)} is beyond this token's reach of ${reach} tiles; move nearer`);
  }

  checkSpeed(to: Point): void {
    const { scene, pass, limiter } = this.#context;
    const { at, map } = (!scene.has(this.id) && this.#grant.at && this.#grant) || this.#entity;
    const from = scene.snap(at as Point, map);
    if (limiter.mayMove(pass, distance(from, scene.snap(to, map)))) return;
    const message = `that is faster than this token's speed of ${this.#grant.speed} tiles a second`;
    throw new MoveTooFast(message, from);
  }

  checkHoldsAnyPause(agent: string): void {
    const { paused, pausedBy } = this.#context.scene.agent(agent);
    if (paused && pausedBy !== this.id) throw new Refusal("conflict", `${quote(agent)} is paused by someone else`);
  }

  /** Renewing a pause is always allowed. */
  checkMayPause(agent: string): void {
    const { scene } = this.#context;
    if (scene.agent(agent).paused) return;
    if (scene.holdsUrgentInterrupt(agent)) {
      throw new Refusal(
        "conflict",
        `${quote(agent)} holds an urgent interrupt, which a pause would cancel; wait for it to end`,
      );
    }
    this.#checkRoomFor("pauses", this.#grant.maxPauses);
  }

  checkMayOffer(): void {
    this.#checkRoomFor("interrupts", this.#grant.maxInterrupts);
  }

  #checkRoomFor(what: "pauses" | "interrupts", most: number | undefined): void {
    if (most === undefined || this.#context.scene.heldBy(this.id)[what] < most) return;
    throw new Refusal(
      "conflict",
      `this player holds as many ${what} as its token allows (${most}); wait for one to end`,
    );
  }

  #positionOf(place: Place): Position {
    const { scene } = this.#context;
    if (typeof place !== "string") {
      const map = mapOf(place) ?? this.#entity.map;
      return onMap(scene.snap(toPoint(place), map), map);
    }
    const { at, map } = scene.has(place) === "entity" ? scene.entity(place) : scene.agent(place);
    return onMap(at, map);
  }
}
