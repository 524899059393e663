import { useRef, useState } from "preact/hooks";
import type { Point } from "../../schemas/common.ts";
import { rounded } from "../ui/words.ts";
import type { Floor, MapContents } from "./contents.ts";
import type { Tool } from "./gestures.ts";
import { storeysOf } from "./storeys.ts";

/**
 * Narrows a map's contents and its tool to one storey of a mesh, and gives the picker for it. The storey follows
 * whatever is selected, up and down the stairs. On flat ground it changes nothing.
 */
export function useStorey(floor: Floor | null, all: () => MapContents, flatTool: Tool) {
  const [chosen, choose] = useState<{ map: string | undefined; storey: number }>();
  const followed = useRef("");
  if (!floor?.mesh) return { storey: undefined, contents: all, tool: flatTool, picker: null };
  const storeys = storeysOf(floor.mesh);
  const isValid = chosen && chosen.map === floor.name && chosen.storey < storeys.heights.length;
  const storey = isValid ? chosen.storey : storeys.main;
  const show = (next: number) => choose({ map: floor.name, storey: next });

  function contents(): MapContents {
    const everything = all();
    const { agents, entities, selected } = everything;
    const at = [...agents, ...entities].find(({ id }) => id === selected)?.at;
    const place = at ? `${storeys.of(at)} ${selected}` : "";
    if (at && place !== followed.current) show(storeys.of(at));
    followed.current = place;
    const isShown = (body: { at: Point }) => storeys.of(body.at) === storey;
    return { ...everything, agents: agents.filter(isShown), entities: entities.filter(isShown) };
  }

  const tool: Tool = {
    click: (place, hit) => flatTool.click(storeys.lift(place, storey), hit),
    dragHandler(hit) {
      const move = flatTool.dragHandler(hit);
      return move && ((to, isDropped) => move(storeys.lift(to, storey), isDropped));
    },
  };

  const options = storeys.heights.map((height, i) => (
    <option key={height} value={i}>
      Floor at {rounded(height, 1)} m
    </option>
  ));
  const picker = options.length > 1 && (
    <div class="float storeys">
      <select aria-label="Floor shown" value={storey} onChange={(event) => show(Number(event.currentTarget.value))}>
        {options.reverse()}
      </select>
    </div>
  );
  return { storey, contents, tool, picker };
}
