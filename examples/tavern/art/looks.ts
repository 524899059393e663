import type { Look } from "../game/sheet.ts";
import type { Colour } from "./picture.ts";

export interface Outfit {
  skin: Colour;
  hair: Colour;
  top: Colour;
  legs: Colour;
  hat?: { shape: "straw" | "cap" | "hood" | "scarf" | "helmet"; colour: Colour };
  apron?: Colour;
  hasLongHair?: boolean;
  hasBeard?: boolean;
  isSmall?: boolean;
}

const [FAIR, TAN, BROWN, DARK] = ["#f8cfa8", "#e3ab7c", "#b97c52", "#8d5a3e"];

const traveller = (colour: Colour, skin: Colour): Outfit => {
  return { skin, hair: "#5b3a2c", top: colour, legs: "#4a4258", hat: { shape: "hood", colour } };
};

// biome-ignore format: a table reads best with one person to a line
export const OUTFITS: Record<Look, Outfit> = {
  marta: { skin: FAIR, hair: "#c4512f", top: "#3f7f63", legs: "#35594e", apron: "#fdf6e3", hasLongHair: true },
  finn: { skin: TAN, hair: "#f0c35c", top: "#8b4fa8", legs: "#d9a441", hat: { shape: "cap", colour: "#c2415c" } },
  odo: { skin: FAIR, hair: "#e9e6ea", top: "#66719b", legs: "#525a80", hasBeard: true },
  tilly: { skin: BROWN, hair: "#3d2a30", top: "#dc7f8e", legs: "#9b5168", apron: "#fdf6e3", hasLongHair: true, hat: { shape: "scarf", colour: "#fdf6e3" } },
  pip: { skin: BROWN, hair: "#4b2f2e", top: "#f3c44e", legs: "#4673a8", isSmall: true },
  wren: { skin: TAN, hair: "#7d4527", top: "#7fb0d8", legs: "#6b4835", hasLongHair: true, hat: { shape: "straw", colour: "#efcd73" } },
  hob: { skin: FAIR, hair: "#a9672f", top: "#c95e46", legs: "#456a96", hasBeard: true, hat: { shape: "straw", colour: "#dcb25c" } },
  bram: { skin: DARK, hair: "#40303a", top: "#b9b3b0", legs: "#4a4258", apron: "#7a4b35", hasBeard: true },
  isla: { skin: FAIR, hair: "#3c3552", top: "#eab54a", legs: "#3d5673", hasLongHair: true, hat: { shape: "scarf", colour: "#3d9aa8" } },
  kit: { skin: DARK, hair: "#2f2430", top: "#5fb7a0", legs: "#6b4835", isSmall: true },
  dot: { skin: TAN, hair: "#c9803a", top: "#e88aa8", legs: "#fdf6e3", hasLongHair: true, isSmall: true },
  bea: { skin: FAIR, hair: "#f0d27a", top: "#6f8fe0", legs: "#3d5673", hasLongHair: true, isSmall: true },
  hale: { skin: TAN, hair: "#4b2f2e", top: "#3c5a9a", legs: "#33384f", hasBeard: true, hat: { shape: "helmet", colour: "#c3c0c2" } },
  rook: { skin: DARK, hair: "#2f2430", top: "#3c5a9a", legs: "#33384f", hasLongHair: true, hat: { shape: "helmet", colour: "#c3c0c2" } },
  greta: { skin: FAIR, hair: "#e2b04e", top: "#a8503c", legs: "#6b4835", apron: "#9fd08a", hasLongHair: true },
  anselm: { skin: BROWN, hair: "#d8d4d8", top: "#8a6a3c", legs: "#4a4258", hat: { shape: "cap", colour: "#4f7a55" } },
  mabel: { skin: FAIR, hair: "#cfcad6", top: "#8f5f9a", legs: "#5d4468", hasLongHair: true, hat: { shape: "scarf", colour: "#c06c88" } },
  nessa: { skin: BROWN, hair: "#2f2430", top: "#4aa0b8", legs: "#35594e", hasLongHair: true },
  corin: { skin: FAIR, hair: "#d9a04a", top: "#e9e6ea", legs: "#32679b", hasBeard: true, hat: { shape: "scarf", colour: "#bd4b4a" } },
  edda: { skin: DARK, hair: "#40303a", top: "#f2bd58", legs: "#7c3f33", apron: "#ecdcba", hasLongHair: true },
  tam: { skin: TAN, hair: "#2f2430", top: "#74b254", legs: "#6b4835" },
  juno: { skin: DARK, hair: "#5b3a2c", top: "#e0765a", legs: "#456a96", hasLongHair: true, hat: { shape: "straw", colour: "#efcd73" } },
  lark: { skin: FAIR, hair: "#8a4a2f", top: "#b9c4ff", legs: "#553a30", hat: { shape: "straw", colour: "#dcb25c" } },
  sorrel: { skin: TAN, hair: "#a8402f", top: "#2f6b47", legs: "#553a30", hasLongHair: true },
  garth: { skin: BROWN, hair: "#2f2430", top: "#923544", legs: "#4a4258", hasBeard: true },
  red: traveller("#d8463f", FAIR),
  blue: traveller("#3f7fe0", BROWN),
  green: traveller("#2fa58a", TAN),
  violet: traveller("#a563d6", DARK),
};
