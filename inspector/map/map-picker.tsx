import { showMap } from "../address.ts";

/** Switches between a world's `maps`. A world with one map has none. */
export const MapPicker = ({ names, shown }: { names: string[]; shown: string | undefined }) =>
  names.length > 1 ? (
    <select aria-label="Map shown" value={shown} onChange={(event) => showMap(event.currentTarget.value)}>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  ) : null;
