import { COMMANDS, type Command } from "../../schemas/commands.ts";
import { SceneChange } from "../../schemas/http.ts";
import { CLIENT_MESSAGES, type ClientMessage, type CommandAnswer } from "../../schemas/live.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { unknownName } from "../../src/core/suggest.ts";
import { isObject, own } from "../../src/core/value.ts";
import { readDocument } from "../../src/document/read.ts";
import { validate } from "../../src/document/validate.ts";
import { statusOf } from "../api/route.ts";
import { SCENE_ROUTES } from "../api/routes.ts";
import { problemOf } from "../core/failure.ts";
import type { Answer, SceneAsk, VerifiedToken } from "../core/protocol.ts";

/** Worlds and saves are too large for a message. */
const SOCKET_COMMANDS = Object.keys(COMMANDS).filter((type) => type !== "updateWorld" && type !== "loadSave");

const invalid = (path: string, message: string) => Refusal.invalid([{ path, message }]);
const typeOf = (value: unknown) => (isObject(value) && typeof value.type === "string" ? value.type : "");

export function parse(data: string | ArrayBuffer): unknown {
  if (typeof data === "string") return readDocument(data, "json");
  throw new Refusal("unreadable", "send JSON in a text message, not a binary one");
}

export function messageOf(value: unknown): ClientMessage {
  const schema = own(CLIENT_MESSAGES, typeOf(value));
  if (!schema) throw invalid("type", unknownName("message type", typeOf(value), Object.keys(CLIENT_MESSAGES)));
  return validate(schema, value);
}

/** Finds a command's id without validating the rest, so that even a malformed command can be answered. */
export function idOf(value: unknown): CommandAnswer["id"] | undefined {
  if (!isObject(value) || value.type !== "command") return undefined;
  return CLIENT_MESSAGES.command.shape.id.safeParse(value.id).data;
}

export function askOfCommand(command: Command, pass?: VerifiedToken): SceneAsk {
  const type = typeOf(command);
  if (!SOCKET_COMMANDS.includes(type)) throw invalid("command.type", unknownName("command", type, SOCKET_COMMANDS));
  if (command.type === "patchScene") return { type: "patchScene", change: validate(SceneChange, command.body) };
  const player = pass?.grant.player;
  if (command.type === "pass" && player)
    return { type: "command", command: { ...command, entity: command.entity ?? player } };
  return { type: "command", command };
}

export function askOfMove(move: ClientMessage & { type: "move" }, pass: VerifiedToken | undefined): SceneAsk {
  const player = move.player ?? pass?.grant.player;
  if (player === undefined && !pass) throw invalid("player", "say whom to move");
  // A token with no player cannot have the scope `move`, so the scope check refuses this move.
  return { ...move, player: player ?? "" };
}

/** Gives the status and body that the command's HTTP route would give. */
export function answerTo(id: CommandAnswer["id"], command: Command | undefined, answer: Answer): CommandAnswer {
  if (!answer.ok)
    return { type: "answer", id, status: answer.status, body: problemOf(answer) as CommandAnswer["body"] };
  const route = SCENE_ROUTES.find((route) => route.command === command?.type) ?? {};
  const body = "answer" in route && answer.body !== undefined ? JSON.parse(answer.body) : undefined;
  return { type: "answer", id, status: answer.created ? 201 : statusOf(route), body };
}
