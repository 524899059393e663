import { useLayoutEffect, useRef } from "preact/hooks";
import { address, showMap } from "../address.ts";
import type { Floors } from "../floors.ts";

/** Shows the map in the address, which follows whatever is selected: when it is selected, and through each door. */
export function useShownMap(floors: Floors, selected: string | undefined, itsMap: string | undefined): void {
  const wanted = address.value.map;
  const isFirstRender = useRef(true);
  useLayoutEffect(() => {
    // A link that names both a map and a body means that map.
    if (itsMap !== undefined && !(isFirstRender.current && wanted !== undefined)) showMap(itsMap);
    isFirstRender.current = false;
  }, [selected, itsMap]);
  useLayoutEffect(() => void floors.show(wanted), [floors, wanted]);
}
