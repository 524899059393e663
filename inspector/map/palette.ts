const LIGHT = {
  outside: "#f3efe7",
  floor: "#fffdf8",
  grid: "#f3eee3",
  wall: "#e3d7c1",
  wallFace: "#bfae90",
  shadow: "#5a431a14",
  road: "#e0c184",
  rough: "#a6c583",
  water: "#b3d8ee",
  screen: "#d5cce6",
  portal: "#d1722e",
  entity: "#f3e6cb",
  entityEdge: "#a8946f",
  ink: "#2a251f",
  faintInk: "#6b6152",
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
  wall: "#323644",
  wallFace: "#4a5063",
  shadow: "#00000038",
  road: "#6b5c3a",
  rough: "#34502f",
  water: "#1f3f5c",
  screen: "#3f3756",
  portal: "#f0a35d",
  entity: "#35342f",
  entityEdge: "#8a8068",
  ink: "#f0ede6",
  faintInk: "#a9abb6",
  accent: "#f08a5d",
  spot: "#b18cf2",
  service: "#4fc0dd",
  free: "#4cc47a",
  held: "#f5c63d",
  disabled: "#6d707a",
};

export const paletteOf = (isDark: boolean) => (isDark ? DARK : LIGHT);

/** Each of these is legible in both the light and the dark theme. */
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
const NO_BEHAVIOUR = "#9297a1";

/** Assigns colours in the order of `names`, so that a behaviour has the same colour each time the scene is opened. */
export function behaviourColours(names: string[]): (behaviour: string | null) => string {
  const colours = new Map(names.map((name, index) => [name, BEHAVIOUR_COLOURS[index % BEHAVIOUR_COLOURS.length]]));
  colours.set("reactions", REACTIONS);
  return (behaviour) => (behaviour !== null && colours.get(behaviour)) || NO_BEHAVIOUR;
}
