// How people.png is laid out: a row for each look, and in it two frames for each direction of each pose.

export const TILE = 16;
export const FRAME = { width: 32, height: 32, feet: 28 };

// biome-ignore format: a list of names
export const VILLAGERS = [
  "marta", "finn", "odo", "tilly", "pip", "wren", "hob", "bram", "isla", "kit", "dot", "bea", "hale",
  "rook", "greta", "anselm", "mabel", "nessa", "corin", "edda", "tam", "juno", "lark", "sorrel", "garth",
] as const;
export const TRAVELLERS = ["red", "blue", "green", "violet"] as const;
export const LOOKS = [...VILLAGERS, ...TRAVELLERS];

/** By quarter turns of `facing`. */
export const DIRECTIONS = ["right", "down", "left", "up"] as const;

/** These are the names that the world plays. A seventeenth would make the sheet too wide for some phones. */
// biome-ignore format: one short list
export const POSES = ["idle", "walk", "work", "talk", "read", "guard", "hoe", "hammer", "fish", "pour", "drink", "clap", "dance", "lute", "juggle", "sleep"] as const;

export type Look = (typeof LOOKS)[number];
export type Direction = (typeof DIRECTIONS)[number];
export type Pose = (typeof POSES)[number];

export const COLUMNS = POSES.length * DIRECTIONS.length * 2;

export const frameOf = (look: Look, pose: Pose, direction: Direction, beat: number): number =>
  LOOKS.indexOf(look) * COLUMNS + (POSES.indexOf(pose) * DIRECTIONS.length + DIRECTIONS.indexOf(direction)) * 2 + beat;
