import type { EntityView } from "../../src/client/index.ts";
import { editHref, select } from "../address.ts";
import { entityKeys } from "../editor/map-edits.ts";
import { portalEnds } from "../map/portals.ts";
import { Editable } from "../past/editable.tsx";
import type { SceneModel } from "../scene-model.ts";
import { pathOf } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Section } from "../ui/section.tsx";
import { rounded } from "../ui/words.ts";
import { Blackboard } from "./blackboard.tsx";
import { FactButton } from "./fact-button.tsx";
import { PanelHead } from "./panel-head.tsx";
import { SelectLink } from "./select-link.tsx";

const placeText = (at: number[]) => at.map((n) => rounded(n, 1)).join(", ");

export function EntityPanel({ model, entity }: { model: SceneModel; entity: EntityView }) {
  const {
    id,
    at,
    player,
    enabled,
    tags,
    faction = null,
    marks = [],
    interestSpot,
    servicePoint,
    queue = [],
    usedBy = [],
    carriedBy,
  } = entity;
  const client = model.scene.entity(id);
  const keys = entityKeys(model.world.value, id);
  const people = [
    ...queue.map((who, index) => [`Number ${index + 1} in the queue`, who]),
    ...(portalEnds(model.entities).get(id) ?? []).map((end) => ["Leads to", end.id]),
    ...usedBy.map((who) => ["Used by", who]),
    ...(carriedBy ? [["Carried by", carriedBy]] : []),
  ] as [string, string][];
  const facts = [
    ["At", placeText(at)],
    ["On", entity.map],
    ["Open when", entity.portal?.when?.toString()],
    ["Interest spot for", interestSpot?.kind],
    ["Service point for", servicePoint?.kind],
  ];

  return (
    <>
      <PanelHead id={id} mark={<Icon name={player ? "person" : "box"} />}>
        <span class="chip">{player ? "player" : "entity"}</span>
        {!enabled && <span class="chip warn">disabled</span>}
      </PanelHead>
      {player && <p class="why">Drag it about the map, or move it there with Shift and the arrows.</p>}
      <Editable class="buttons actions">
        <Button look="chip" onClick={() => model.act(() => client.patch({ enabled: !enabled }))}>
          {enabled ? "Disable" : "Enable"}
        </Button>
        <FactButton model={model} start={{ about: player ? id : undefined, at: id }} />
        {player && model.entities.some(({ portal }) => portal) && (
          <Button icon="door" look="chip" onClick={() => model.act(() => client.pass())}>
            Pass the portal
          </Button>
        )}
        {keys ? (
          <a class="button chip" href={editHref(pathOf(keys))}>
            Edit
          </a>
        ) : (
          <Button look="chip" onClick={() => model.act(() => client.delete().then(() => select(undefined)))}>
            Remove
          </Button>
        )}
      </Editable>
      <Section title="Details">
        <ul class="facts">
          {facts.map(
            ([name, value]) =>
              value && (
                <li key={name}>
                  <span>{name}</span> <b>{value}</b>
                </li>
              ),
          )}
          {people.map(([name, who]) => (
            <li key={`${name} ${who}`}>
              <span>{name}</span> <SelectLink id={who} />
            </li>
          ))}
        </ul>
      </Section>
      <Blackboard title="Seen as" values={{ faction, tags }} write={(change) => client.patch(change)} />
      {marks.length > 0 && (
        <Section title="Marks">
          <ul class="facts">
            {marks.map((mark, index) => (
              <li key={index}>
                <span>
                  {placeText(mark.at)} <span class="faint">facing {rounded(mark.facing, 0)}°</span>
                </span>{" "}
                {mark.heldBy ? (
                  <SelectLink id={mark.heldBy} />
                ) : (
                  <span class={`chip ${enabled ? "good" : ""}`}>{enabled ? "free" : "disabled"}</span>
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Blackboard title="Blackboard" values={entity.blackboard} write={(blackboard) => client.patch({ blackboard })} />
    </>
  );
}
