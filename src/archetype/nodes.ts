import type { OwnSettings } from "../../schemas/agent.ts";
import type { Json } from "../../schemas/common.ts";
import type { NameSource } from "../../schemas/node.ts";
import { LIMITS } from "../core/limits.ts";
import { show } from "../core/value.ts";
import { asName } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";

export interface OwnState {
  /** What the agent has in place of its archetype's. */
  own: OwnSettings;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<OwnState> {}
}

type Labels = Pick<OwnSettings, "tags" | "faction">;

function relabel(stage: Stage, body: Body, labels: Labels): void {
  if (stage.isFrozen(body)) throw new Mistake(`${show(body.id)} is leaving for another scene`);
  if ((labels.tags?.length ?? 0) > LIMITS.tags) throw new Mistake(`a body may have at most ${LIMITS.tags} tags`);
  if (!(body instanceof Agent)) {
    const { faction, ...shape } = { ...body.shape, ...labels } as typeof body.shape;
    stage.reshape(body, faction ? { ...shape, faction } : shape);
    return;
  }
  stage.changed(body);
  stage.tags.remove(body, body.tags);
  (body.state as OwnState).own = { ...body.state.own, ...labels };
  stage.tags.add(body, body.tags);
  stage.changed(body);
  stage.turned(body);
}

/** A node that changes a body's tags or faction. `change` gives null if they are as they should be. */
const labeller = <T>(
  kind: "addTag" | "removeTag" | "setFaction",
  convert: (value: Json) => T,
  change: (body: Body, name: T) => Labels | null,
): NodeKind => ({
  build(source, site) {
    const name = site.at(kind).name(source[kind] as NameSource, convert);
    const owner = site.at("of").id(source.of ?? "self");
    return instant((ctx) => {
      const body = ctx.body(owner.evaluate(ctx));
      const labels = change(body, name.evaluate(ctx));
      if (labels && !body.gone) relabel(ctx.stage, body, labels);
    });
  },
});

export const LABEL_NODES = {
  addTag: labeller("addTag", asName, ({ tags }, tag) => (tags.includes(tag) ? null : { tags: [...tags, tag] })),
  removeTag: labeller("removeTag", asName, ({ tags }, tag) =>
    tags.includes(tag) ? { tags: tags.filter((each) => each !== tag) } : null,
  ),
  setFaction: labeller(
    "setFaction",
    (value) => (value === null ? null : asName(value)),
    (body, faction) => ((body.faction ?? null) === faction ? null : { faction }),
  ),
};
