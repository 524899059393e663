const LIGHT = {
  outside: "#ebe6dc",
  floor: "#fbf8f1",
  grid: "#efe9dc",
  wall: "#cfc4b0",
  wallFace: "#b0a38c",
  thing: "#eadfc9",
  thingEdge: "#a8946f",
  ink: "#2a251f",
  faintInk: "#776d5e",
  accent: "#c8532b",
  spot: "#8a5cd6",
  service: "#1d8aa8",
  free: "#2f9e57",
  held: "#e5ad06",
  disabled: "#9d9a94",
};

export type Palette = typeof LIGHT;

const DARK: Palette = {
  outside: "#121317",
  floor: "#1d1f26",
  grid: "#252831",
  wall: "#414655",
  wallFace: "#2f333f",
  thing: "#35342f",
  thingEdge: "#8a8068",
  ink: "#f0ede6",
  faintInk: "#9b9da8",
  accent: "#f08a5d",
  spot: "#b18cf2",
  service: "#4fc0dd",
  free: "#4cc47a",
  held: "#f5c63d",
  disabled: "#6d707a",
};

export const paletteOf = (isDark: boolean) => (isDark ? DARK : LIGHT);

/** Each shows on both floors. */
const BEHAVIOUR_COLOURS = [
  "#3d7fe0",
  "#e8833a",
  "#17a398",
  "#9367dc",
  "#7fa32e",
  "#b5763f",
  "#39aedb",
  "#c7a01c",
  "#5f6bc7",
  "#d9534a",
];
const REACTIONS = "#e0478f";
export const NO_BEHAVIOUR = "#9297a1";

/** Gives out colours in the order of `names`, so that a behaviour keeps its colour from one visit to the next. */
export function behaviourColours(names: string[]): (behaviour: string | null) => string {
  const colours = new Map(names.map((name, index) => [name, BEHAVIOUR_COLOURS[index % BEHAVIOUR_COLOURS.length]]));
  colours.set("reactions", REACTIONS);
  return (behaviour) => (behaviour !== null && colours.get(behaviour)) || NO_BEHAVIOUR;
}
