import { type CheckedCommand, COMMANDS, type Command } from "../../schemas/commands.ts";
import { Facing, Point } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { validate } from "../../src/document/validate.ts";
import { TOKEN_LIMITS } from "../core/limits.ts";
import type { SceneAsk } from "../core/protocol.ts";
import { Player, type TokenContext } from "./player.ts";
import { type COMMAND_SCOPES, forbidden } from "./scopes.ts";

type TokenCommand = keyof typeof COMMAND_SCOPES;

/** Each rule returns the command that the engine should apply, or throws a refusal. */
const RULES: { [T in TokenCommand]: (command: CheckedCommand<T>, player: Player) => Command } = {
  offer({ type, agent, body }, player) {
    player.checkListed("kinds", body.kind);
    if (body.tier !== undefined || body.weight !== undefined) throw forbidden("a token cannot set a tier or a weight");
    player.checkSelf("source", body.source);
    for (const place of [agent, body.target, body.marks]) if (place !== undefined) player.checkReach(place);
    player.checkMayOffer();
    return { type, agent, body: { ...body, source: player.id }, byToken: true };
  },

  signal({ type, agent, body: { name, data = {} } }, player) {
    player.checkListed("signals", name);
    if (agent === undefined) throw forbidden("a token signals one agent, not all of them");
    player.checkReach(agent);
    return { type, agent, body: { name, data: isObject(data) ? { ...data, player: player.id } : data } };
  },

  pause({ type, agent, body }, player) {
    const { pauseSeconds } = TOKEN_LIMITS;
    if (body.ttl > pauseSeconds) throw forbidden(`a token's pause lasts at most ${pauseSeconds} s; renew it to go on`);
    player.checkSelf("by", body.by);
    player.checkReach(agent);
    player.checkHoldsAnyPause(agent);
    player.checkMayPause(agent);
    return { type, agent, body: { face: player.id, ...body, by: player.id } };
  },

  unpause({ type, agent, by }, player) {
    player.checkSelf("by", by);
    player.checkHoldsAnyPause(agent);
    return { type, agent, by: player.id };
  },

  joinQueue(command, player) {
    player.checkSelf("customer", command.customer);
    player.checkReach(command.entity);
    return command;
  },

  leaveQueue(command, player) {
    player.checkSelf("customer", command.customer);
    return command;
  },

  answer(command, player) {
    player.checkSelf("player", command.body.player);
    return command;
  },

  pass(command, player) {
    player.checkSelf("entity", command.entity);
    return command;
  },

  patchEntity({ type, entity, body: { at, facing, ...others } }, player) {
    player.checkSelf("entity", entity);
    if (Object.keys(others).length > 0)
      throw forbidden("a token may change only its player's `at` and `facing`; it changes map by passing a portal");
    const turn = facing === undefined ? undefined : { facing: validate(Facing, facing, "facing") };
    const to = at === undefined ? player.at : validate(Point, at, "at");
    player.checkSpeed(to);
    return { type, entity, body: { at: to, ...turn } };
  },
};

/** Checks a token's request against its grant: player, reach, speed and names. Scopes have already been checked. */
export function permit(ask: SceneAsk, context: TokenContext): SceneAsk {
  // The route of a read has a scope, which does not reach to its past.
  if (ask.type === "readPast") throw forbidden("only the key may read the past, not a token");
  if (ask.type !== "command" && ask.type !== "move") return ask;
  const player = new Player(context);
  if (ask.type === "move") {
    player.checkSelf("player", ask.player);
    if (context.scene.has(player.id) || context.pass.grant.at) player.checkSpeed(ask.at);
    return ask;
  }
  const type = ask.command.type as TokenCommand;
  return { type: "command", command: RULES[type](validate(COMMANDS[type], ask.command) as never, player) };
}
