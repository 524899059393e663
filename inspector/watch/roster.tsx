import { useEffect, useId, useState } from "preact/hooks";
import { select } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { Icon } from "../ui/icon.tsx";
import { Dot } from "../ui/section.tsx";
import { rowAfterKey, useVirtualList } from "../ui/use-virtual-list.ts";

const ROW_HEIGHT = 26;

/**
 * A searchable list of the scene's agents and entities. It is also the keyboard's alternative to clicking on the map.
 */
export function Roster({ model, selected }: { model: SceneModel; selected: string | undefined }) {
  const [search, setSearch] = useState("");
  const prefix = useId();

  const wanted = search.trim().toLowerCase();
  const has = (...words: (string | null | undefined)[]) => words.some((word) => word?.toLowerCase().includes(wanted));
  const rows = [
    ...model.entities.filter(({ id, player }) => player && has(id, "player")),
    ...model.agents.filter(({ id, archetype, behaviour, action, map }) =>
      has(id, archetype, behaviour, action?.name, map),
    ),
    ...model.entities.filter(({ id, player, tags, map }) => !player && has(id, map, ...tags)),
  ];
  const { ref, first, end, spacerStyle, reveal } = useVirtualList<HTMLDivElement>(rows.length, ROW_HEIGHT);
  const index = rows.findIndex(({ id }) => id === selected);
  useEffect(() => reveal(index), [selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const next = rowAfterKey(event.key, index, rows.length);
    if (next === undefined) return;
    event.preventDefault();
    select(rows[next]?.id);
  }

  return (
    <nav class="roster" aria-label="Roster">
      <input
        type="search"
        aria-label="Find an agent or entity"
        placeholder="Find…"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && select(rows[0]?.id)}
      />
      <div
        ref={ref}
        class="rows"
        role="listbox"
        aria-label="Agents and entities"
        aria-activedescendant={index === -1 ? undefined : `${prefix}-${index}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={spacerStyle}>
          {rows.slice(first, end).map((row, offset) => (
            // biome-ignore lint/a11y: the list takes the focus and the keys for its options
            <div
              key={row.id}
              id={`${prefix}-${first + offset}`}
              class="row"
              role="option"
              aria-selected={row.id === selected}
              onClick={() => select(row.id)}
            >
              {"archetype" in row ? (
                <Dot colour={model.colourOf(row.behaviour)} />
              ) : (
                <Icon name={row.player ? "person" : "box"} />
              )}
              <span class={`row-label ${"archetype" in row ? "" : "entity"}`}>{row.id}</span>{" "}
              <span class="row-detail">
                {"archetype" in row ? (row.paused ? "paused" : row.action?.name) : !row.enabled && "disabled"}
              </span>
              {"archetype" in row && row.interrupt && <Icon name="bolt" />}
            </div>
          ))}
        </div>
      </div>
    </nav>
  );
}
