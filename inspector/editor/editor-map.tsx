import { useMemo, useState } from "preact/hooks";
import { samePoint } from "../../src/core/geometry.ts";
import { address } from "../address.ts";
import type { Tool } from "../map/gestures.ts";
import { MapPicker } from "../map/map-picker.tsx";
import { MapView } from "../map/map-view.tsx";
import { entitiesOn } from "../map/portals.ts";
import { useShownMap } from "../map/use-shown-map.ts";
import type { SceneModel } from "../scene-model.ts";
import { pathOf, valueAt } from "../text/data.ts";
import { editData } from "../text/edits.ts";
import { Button } from "../ui/button.tsx";
import type { IconName } from "../ui/icon.tsx";
import { namesIn, sensesIn } from "../world-facts.ts";
import { floorIn, rowsIn, toggleWall } from "./draft-maps.ts";
import * as mapEdits from "./map-edits.ts";
import { ancestryOf } from "./outline.ts";
import type { Change } from "./row-edits.ts";

type Mode = "Move" | "Entity" | "Mark" | "Agent" | "Portal" | "Wall";

/** A map of the draft's starting positions, with tools to place and move entities, marks, agents, portals and walls. */
export function EditorMap({ model }: { model: SceneModel }) {
  const { draft, edit } = model.editor;
  const [mode, setModeAlone] = useState<Mode>("Move");
  const [dragging, setDragging] = useState<Change>();
  const [firstEnd, setFirstEnd] = useState<mapEdits.PortalEnd>();
  const [isLarge, setLarge] = useState(false);
  const setMode = (next: Mode) => {
    setModeAlone(next);
    setFirstEnd(undefined);
  };
  const world = dragging?.edits.reduce(editData, draft.world) ?? draft.world;

  const maps = namesIn(world, "maps");
  const allEntities = useMemo(() => {
    const drafted = mapEdits.drawnEntitiesIn(world, (id) => model.entity(id));
    const declared = new Set(
      [...drafted, ...mapEdits.drawnEntitiesIn(model.world.value, () => undefined)].map(({ id }) => id),
    );
    const others = model.entities.filter(({ id, player }) => !declared.has(id) && !player);
    // The scene may still have the one `map` that the draft has made the first of its `maps`.
    return [...others.map((entity) => ({ ...entity, map: entity.map ?? maps[0] })), ...drafted];
  }, [world, model.world.value]);
  const allAgents = useMemo(() => mapEdits.drawnAgentsIn(world, allEntities), [allEntities]);

  const map = maps.find((name) => name === address.value.map) ?? maps[0];
  const rows = rowsIn(draft.world, map);
  const drafted = useMemo(() => floorIn(draft.world, map), [draft.world, map]);
  const served = model.floors.shown.value;
  const agents = allAgents.filter((agent) => agent.map === map);
  const entities = entitiesOn(map, allEntities);
  if (firstEnd && !firstEnd.id && firstEnd.map === map) entities.push({ id: "", at: firstEnd.at, portal: { to: "" } });

  const [section, part] = ancestryOf(model.editor.row.value);
  const selected = ["entities", "agents"].includes(section?.id ?? "")
    ? valueAt(part?.value, ["id"])?.toString()
    : undefined;
  const body = [...allEntities, ...allAgents].find(({ id }) => id === selected);
  useShownMap(model.floors, selected, section?.id === "maps" ? part?.keys.at(-1)?.toString() : body?.map);
  const owner = entities.find(({ id }) => id === selected);
  const archetypes = namesIn(world, "archetypes");
  const archetype =
    archetypes.find((name) => name === (valueAt(part?.value, ["archetype"]) ?? part?.keys.at(-1))) ?? archetypes[0];
  const senses = section?.id === "agents" && archetype ? sensesIn(world, archetype) : undefined;

  function addPortalEnd(end: mapEdits.PortalEnd): void {
    if (!firstEnd) {
      setFirstEnd(end);
      return;
    }
    setFirstEnd(undefined);
    const isSame = end.map === firstEnd.map && (end.id ? end.id === firstEnd.id : samePoint(end.at, firstEnd.at));
    if (!isSame) edit(mapEdits.placePortal(world, model.editor.takenIds, firstEnd, end));
  }

  const tool: Tool = {
    click(place, hit) {
      const at = mapEdits.snapped(place);
      if (mode === "Entity") edit(mapEdits.placeEntity(world, model.editor.takenIds, { at, map }));
      if (mode === "Mark" && owner) edit(mapEdits.placeMark(world, owner, at));
      if (mode === "Agent" && archetype)
        edit(mapEdits.placeAgent(world, model.editor.takenIds, archetype, { at, map }));
      if (mode === "Portal") addPortalEnd({ at, map, id: (hit?.type === "entity" && hit.id) || undefined });
      if (mode === "Wall" && rows) edit(toggleWall(rows, place));
      const keys = mode === "Move" && hit && (mapEdits.entityKeys(world, hit.id) ?? mapEdits.agentKeys(world, hit.id));
      if (keys) draft.selected.value = pathOf(keys);
    },
    dragHandler(hit) {
      if (hit.type !== "agent" && !mapEdits.entityKeys(world, hit.id)) return undefined;
      return (to, isDropped) => {
        const change = mapEdits.moveBody(draft.world, hit, mapEdits.snapped(to), map);
        setDragging(isDropped ? undefined : change);
        if (isDropped) edit(change);
      };
    },
  };

  const modes: [Mode, IconName, string, boolean][] = [
    ["Move", "pointer", "Move entities and marks", true],
    ["Entity", "box", "Place an entity", true],
    ["Mark", "mark", "Place a mark of the selected entity", owner !== undefined],
    ["Agent", "person", "Place an agent", archetype !== undefined],
    ["Portal", "door", "Place a portal", true],
    ["Wall", "wall", "Build or knock down a wall", rows !== undefined],
  ];
  return (
    <MapView
      floor={drafted ?? ((served?.name ?? map) === map ? served : null)}
      contents={() => ({ agents, entities, selected, senses, isMoving: false })}
      selected={selected}
      tool={tool}
      onLeaveTool={mode === "Move" ? undefined : () => setMode("Move")}
    >
      <div class="float tools">
        <MapPicker names={maps} shown={map} />
        {modes.map(([name, icon, label, isPossible]) => (
          <Button
            key={name}
            icon={icon}
            label={label}
            look="quiet"
            pressed={mode === name}
            disabled={!isPossible}
            onClick={() => setMode(name)}
          >
            {name}
          </Button>
        ))}
      </div>
      {mode === "Portal" && (
        <p class="float legend">
          {firstEnd ? "Now click where it comes out, on any map." : "Click an entity or a place, for the way in."}
        </p>
      )}
      <div class={`float sizer ${isLarge ? "large" : ""}`}>
        <Button
          icon={isLarge ? "up" : "down"}
          label="Enlarge the map"
          look="quiet"
          pressed={isLarge}
          onClick={() => setLarge(!isLarge)}
        />
      </div>
    </MapView>
  );
}
