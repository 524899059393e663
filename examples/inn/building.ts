// The inn, as boxes and named places. Each is given as [west, north, east, south] on the ground, and then by height.

export const COLOURS = {
  flagstones: "#9a8c7a",
  boards: "#b98a55",
  plaster: "#eadcc0",
  timber: "#5b3a24",
  oak: "#8a5a33",
  stone: "#77716c",
  fire: "#ff9a3c",
  glass: "#9fc7e8",
  rug: "#9c3b35",
  blanket: "#476b8f",
  linen: "#f6f1e6",
};

type Rectangle = [west: number, north: number, east: number, south: number];
export type Box = { material: keyof typeof COLOURS; ground: Rectangle; bottom: number; top: number };
export type Empty = { name: string; at: [x: number, y: number, height: number]; facing: number; tags?: string };

const box = (material: Box["material"], ground: Rectangle, bottom: number, top: number): Box => ({
  material,
  ground,
  bottom,
  top,
});
const around = (x: number, y: number, half: number): Rectangle => [x - half, y - half, x + half, y + half];

const UPPER = 3.2;
const STAIRS = 16;
const ROOMS = [0, 3, 6, 9];
const TABLES = [
  [2.6, 8.4],
  [6.6, 9.2],
  [10.4, 8],
] as const;

const shell = [
  box("flagstones", [0, 0, 16, 11], -0.3, 0),
  box("boards", [0, 0, 16, 4.5], UPPER - 0.2, UPPER),
  box("plaster", [0, -0.3, 16.3, 0], -0.3, 5.8),
  box("plaster", [16, 0, 16.3, 11], -0.3, 5.8),
  box("timber", [0, 4.3, 14, 4.55], UPPER - 0.35, UPPER - 0.02),
  ...[0.15, 4.6, 9.2, 13.85].map((x) => box("timber", around(x, 4.4, 0.13), 0, UPPER + 1)),
  box("timber", [0, 4.35, 14, 4.45], UPPER + 0.85, UPPER + 0.95),
  ...Array.from({ length: 28 }, (_, i) => box("oak", around(0.25 + i / 2, 4.4, 0.03), UPPER, UPPER + 0.85)),
  ...[2.2, 7].map((y) => box("glass", [15.97, y - 0.6, 16, y + 0.6], 4.1, 5.2)),
  ...Array.from({ length: STAIRS }, (_, i) =>
    box("oak", [14, 4.5 + 0.3 * i, 16, 4.8 + 0.3 * i], 0, (UPPER * (STAIRS - i)) / STAIRS),
  ),
];

const taproom = [
  box("oak", [1.5, 4.9, 6.5, 5.5], 0, 1),
  box("timber", [1.4, 4.8, 6.6, 5.6], 1, 1.08),
  ...[2, 3.2, 4.4].map((x) => box("oak", around(x, 2.4, 0.45), 0, 1.1)),
  box("stone", [9.6, 0, 12.4, 1], 0, UPPER - 0.2),
  box("fire", [10.3, 1, 11.7, 1.05], 0.1, 1.1),
  box("rug", [8.8, 2, 13.2, 5.6], 0, 0.02),
  ...TABLES.flatMap(([x, y]) => [
    box("boards", around(x, y, 0.55), 0.7, 0.8),
    box("timber", around(x, y, 0.15), 0, 0.7),
  ]),
];

const bedrooms = ROOMS.flatMap((x) => [
  box("plaster", [x + 2.9, 0, x + 3, 2.5], UPPER, UPPER + 1.9),
  box("blanket", [x + 1.9, 0.1, x + 2.85, 2.1], UPPER, UPPER + 0.5),
  box("linen", [x + 2, 0.15, x + 2.75, 0.55], UPPER + 0.5, UPPER + 0.6),
  box("glass", [x + 0.5, 0, x + 1.5, 0.03], 4.1, 5.2),
]);

export const BOXES: Box[] = [...shell, ...taproom, ...bedrooms];

export const EMPTIES: Empty[] = [
  { name: "bar", at: [4, 6.2, 0], facing: 270 },
  { name: "taps", at: [4, 4.2, 0], facing: 90 },
  { name: "casks", at: [3.2, 3.4, 0], facing: 270 },
  { name: "hearth", at: [11, 2.2, 0], facing: 270 },
  { name: "post", at: [14.2, 1.4, UPPER], facing: 135 },
  ...ROOMS.map((x): Empty => ({ name: "bed", at: [x + 2.35, 1.1, UPPER], facing: 90 })),
  ...TABLES.flatMap(([x, y]): Empty[] => [
    { name: "place", at: [x - 1.05, y, 0], facing: 0, tags: "tableside" },
    { name: "place", at: [x + 1.05, y, 0], facing: 180, tags: "tableside" },
  ]),
];
