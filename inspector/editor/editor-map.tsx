import { useMemo, useState } from "preact/hooks";
import type { Tool } from "../map/gestures.ts";
import { MapView } from "../map/map-view.tsx";
import { pathOf, valueAt } from "../text/data.ts";
import { editData } from "../text/edits.ts";
import { Button } from "../ui/button.tsx";
import type { IconName } from "../ui/icon.tsx";
import type { Visit } from "../visit.ts";
import { namesIn, sensesIn } from "../world-facts.ts";
import { lineageOf } from "./outline.ts";
import * as placing from "./placing.ts";
import type { Change } from "./row-edits.ts";

type Mode = "Move" | "Entity" | "Mark" | "Agent" | "Wall";

/** The draft as it would start, with tools that place and move its parts. */
export function EditorMap({ visit }: { visit: Visit }) {
  const { draft, make } = visit.editor;
  const [mode, setMode] = useState<Mode>("Move");
  const [dragging, setDragging] = useState<Change>();
  const [isLarge, setLarge] = useState(false);
  const world = dragging?.edits.reduce(editData, draft.world) ?? draft.world;

  const things = useMemo(() => {
    const drafted = placing.thingsIn(world, (id) => visit.entity(id));
    const declared = new Set([...drafted, ...placing.thingsIn(visit.world.value, () => undefined)].map(({ id }) => id));
    return [...visit.entities.filter(({ id, player }) => !declared.has(id) && !player), ...drafted];
  }, [world, visit.world.value]);
  const figures = useMemo(() => placing.figuresIn(world, things), [things]);
  const walls = useMemo(() => placing.floorIn(draft.world), [draft.world]);

  const [section, part] = lineageOf(visit.editor.row.value);
  const selected = ["entities", "agents"].includes(section?.id ?? "")
    ? valueAt(part?.value, ["id"])?.toString()
    : undefined;
  const owner = things.find(({ id }) => id === selected);
  const archetypes = namesIn(world, "archetypes");
  const archetype =
    archetypes.find((name) => name === (valueAt(part?.value, ["archetype"]) ?? part?.keys.at(-1))) ?? archetypes[0];
  const senses = section?.id === "agents" && archetype ? sensesIn(world, archetype) : undefined;

  const tool: Tool = {
    click(place, hit) {
      const at = placing.snapped(place);
      if (mode === "Entity") make(placing.placingEntity(world, visit.editor.takenIds, at));
      if (mode === "Mark" && owner) make(placing.placingMark(world, owner, at));
      if (mode === "Agent" && archetype) make(placing.placingAgent(world, visit.editor.takenIds, archetype, at));
      if (mode === "Wall" && walls) make(placing.togglingWall(walls, place));
      const keys = mode === "Move" && hit && (placing.entityKeys(world, hit.id) ?? placing.agentKeys(world, hit.id));
      if (keys) draft.selected.value = pathOf(keys);
    },
    mover(hit) {
      if (hit.is !== "agent" && !placing.entityKeys(world, hit.id)) return undefined;
      return (to, isDropped) => {
        const change = placing.movingTo(draft.world, hit, placing.snapped(to));
        setDragging(isDropped ? undefined : change);
        if (isDropped) make(change);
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
      floor={walls ?? visit.floor.value}
      picture={() => ({ figures, things, selected, senses, isMoving: false })}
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
