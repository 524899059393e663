import { useState } from "preact/hooks";
import type { AgentView } from "../../src/client/index.ts";
import { own } from "../../src/core/value.ts";
import type { SceneModel } from "../scene-model.ts";
import { entriesOf, valueAt } from "../text/data.ts";
import { Blackboard } from "./blackboard.tsx";

/** What an agent holds about one of those who are present. A player whom it has not met has the defaults. */
export function Relations({ model, agent: { id, relations = {} } }: { model: SceneModel; agent: AgentView }) {
  const [chosen, choose] = useState<string>();
  const players = model.entities.flatMap((entity) => (entity.player ? entity.id : []));
  const subjects = [...new Set([...Object.keys(relations), ...players])];
  const subject = subjects.find((each) => each === chosen) ?? subjects[0];
  if (subject === undefined) return null;
  return (
    <Blackboard
      title="Relations"
      aside={
        <select aria-label="About" value={subject} onChange={(event) => choose(event.currentTarget.value)}>
          {subjects.map((each) => (
            <option key={each} value={each}>
              about {each}
            </option>
          ))}
        </select>
      }
      values={own(relations, subject) ?? Object.fromEntries(entriesOf(valueAt(model.world.value, ["relations"])))}
      write={(change) => model.api.agent(id).patch({ relations: { [subject]: change } })}
    />
  );
}
