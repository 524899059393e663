import { useMemo, useState } from "preact/hooks";
import type { Tool } from "../map/gestures.ts";
import { MapView } from "../map/map-view.tsx";
import type { SceneModel } from "../scene-model.ts";
import { pathOf, valueAt } from "../text/data.ts";
import { editData } from "../text/edits.ts";
import { Button } from "../ui/button.tsx";
import type { IconName } from "../ui/icon.tsx";
import { namesIn, sensesIn } from "../world-facts.ts";
import * as mapEdits from "./map-edits.ts";
import { ancestryOf } from "./outline.ts";
import type { Change } from "./row-edits.ts";

type Mode = "Move" | "Entity" | "Mark" | "Agent" | "Wall";

/** A map of the draft's starting positions, with tools to place and move entities, marks, agents and walls. */
export function EditorMap({ model }: { model: SceneModel }) {
  const { draft, edit } = model.editor;
  const [mode, setMode] = useState<Mode>("Move");
  const [dragging, setDragging] = useState<Change>();
  const [isLarge, setLarge] = useState(false);
  const world = dragging?.edits.reduce(editData, draft.world) ?? draft.world;

  const entities = useMemo(() => {
    const drafted = mapEdits.drawnEntitiesIn(world, (id) => model.entity(id));
    const declared = new Set(
      [...drafted, ...mapEdits.drawnEntitiesIn(model.world.value, () => undefined)].map(({ id }) => id),
    );
    return [...model.entities.filter(({ id, player }) => !declared.has(id) && !player), ...drafted];
  }, [world, model.world.value]);
  const agents = useMemo(() => mapEdits.drawnAgentsIn(world, entities), [entities]);
  const walls = useMemo(() => mapEdits.floorIn(draft.world), [draft.world]);

  const [section, part] = ancestryOf(model.editor.row.value);
  const selected = ["entities", "agents"].includes(section?.id ?? "")
    ? valueAt(part?.value, ["id"])?.toString()
    : undefined;
  const owner = entities.find(({ id }) => id === selected);
  const archetypes = namesIn(world, "archetypes");
  const archetype =
    archetypes.find((name) => name === (valueAt(part?.value, ["archetype"]) ?? part?.keys.at(-1))) ?? archetypes[0];
  const senses = section?.id === "agents" && archetype ? sensesIn(world, archetype) : undefined;

  const tool: Tool = {
    click(place, hit) {
      const at = mapEdits.snapped(place);
      if (mode === "Entity") edit(mapEdits.placeEntity(world, model.editor.takenIds, at));
      if (mode === "Mark" && owner) edit(mapEdits.placeMark(world, owner, at));
      if (mode === "Agent" && archetype) edit(mapEdits.placeAgent(world, model.editor.takenIds, archetype, at));
      if (mode === "Wall" && walls) edit(mapEdits.toggleWall(walls, place));
      const keys = mode === "Move" && hit && (mapEdits.entityKeys(world, hit.id) ?? mapEdits.agentKeys(world, hit.id));
      if (keys) draft.selected.value = pathOf(keys);
    },
    dragHandler(hit) {
      if (hit.type !== "agent" && !mapEdits.entityKeys(world, hit.id)) return undefined;
      return (to, isDropped) => {
        const change = mapEdits.moveBody(draft.world, hit, mapEdits.snapped(to));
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
    ["Wall", "wall", "Build or knock down a wall", walls !== undefined],
  ];
  return (
    <MapView
      floor={walls ?? model.floor.value}
      contents={() => ({ agents, entities, selected, senses, isMoving: false })}
      selected={selected}
      tool={tool}
      onLeaveTool={mode === "Move" ? undefined : () => setMode("Move")}
    >
      <div class="float tools">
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
