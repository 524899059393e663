import type { Json, JsonObject } from "../../schemas/common.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { mapValues, oversize, own } from "../core/value.ts";
import { asId, asText } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Table } from "../tree/compile/language.ts";
import { isPresent, RelationStore, sizeOfRelation, topicOf } from "./store.ts";

/** In `Expr.reads`: any of the agent's relations. */
const RELATIONS = "relations";

/** The declared keys, with what has been written in place of their defaults. */
export const withDefaults = (defaults: JsonObject, written: JsonObject = {}): JsonObject =>
  mapValues(defaults, (usual, key) => (Object.hasOwn(written, key) ? (written[key] as Json) : usual));

export const absentProblem = (subject: string): string =>
  `${quote(subject)} is not an agent or a player in the scene, so relations about it cannot be written`;

const planKey = (subject: string | null, key: string) => `r${JSON.stringify([subject, key])}`;

function held(ctx: TickContext, subject: string | null, key: string): Json {
  const { stage, state, world } = ctx;
  if (subject !== null) ctx.watch(topicOf(subject));
  const written = subject !== null && isPresent(stage, subject) ? state.relations?.get(subject) : undefined;
  return (written && Object.hasOwn(written, key) ? written : world.definition.relations)[key] as Json;
}

function write(ctx: TickContext, subject: string, key: string, value: Json): void {
  const { stage, agent } = ctx;
  const real = held(ctx, subject, key);
  if (!isPresent(stage, subject)) throw new Mistake(absentProblem(subject));
  if (ctx.assume(() => planKey(subject, key), value, real) || value === real) return;
  const store = stage.system(RelationStore);
  const before = agent.state.relations?.get(subject);
  const after = { ...before, [key]: value };
  const problem =
    oversize(after) ?? store.roomProblem(sizeOfRelation(subject, after) - sizeOfRelation(subject, before));
  if (problem) throw new Mistake(problem);
  store.put(agent, subject, after);
}

/** `relations[id].KEY`. An id of null is a key that holds nobody yet, and reads as the defaults. */
export const relations: Table = {
  keys: ({ definition }) => Object.keys(definition.relations),
  cell(id, name, names) {
    const declared = names.declared.definition.relations;
    const checked = (value: Json) => {
      const key = asText(value);
      if (own(declared, key) === undefined) throw new Mistake(unknownName("relation key", key, Object.keys(declared)));
      return key;
    };
    if (name.constant !== undefined) checked(name.constant);
    names.needsAgent("`relations`");
    names.reads.add(RELATIONS);
    return {
      writes: RELATIONS,
      read(ctx) {
        const value = id.evaluate(ctx);
        const [subject, key] = [value === null ? null : asId(value), checked(name.evaluate(ctx))];
        return ctx.assumed(() => planKey(subject, key), held(ctx, subject, key));
      },
      write: (ctx, value) => write(ctx, asId(id.evaluate(ctx)), checked(name.evaluate(ctx)), value),
    };
  },
};
