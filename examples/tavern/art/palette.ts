/** Each material from its shadow to its highlight. */
const ramp = (deep: string, dark: string, mid: string, light: string) => ({ deep, dark, mid, light });

export const WOOD = ramp("#56352e", "#7a4b35", "#a36a3f", "#c98f55");
export const STONE = ramp("#55526a", "#77758a", "#9c9aa6", "#c3c0c2");
export const GRASS = ramp("#3f7d4b", "#5c9c4c", "#6fae52", "#8cc462");
export const LEAF = ramp("#234c42", "#2f6b47", "#488c4a", "#74b254");
export const BLOSSOM = ramp("#8a4a6b", "#c06c88", "#e597a6", "#fbc9c6");
export const AUTUMN = ramp("#7c3f33", "#b45f35", "#dc8c3c", "#f2bd58");
export const EARTH = ramp("#9b7750", "#bc9762", "#d0ae74", "#e0c48c");
export const SOIL = ramp("#553a30", "#6b4835", "#81593c", "#986d47");
export const WATER = ramp("#32679b", "#3d82b3", "#52a2c6", "#b5e3e6");
export const RED = ramp("#64283a", "#923544", "#bd4b4a", "#e0765a");
export const GOLD = ramp("#b5672f", "#e59a3a", "#f8cd55", "#fff2b0");
export const LINEN = ramp("#ad9583", "#d3bd9f", "#ecdcba", "#fdf6e3");

export type Ramp = typeof WOOD;
