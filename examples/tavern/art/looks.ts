import type { Look } from "../game/sheet.ts";
import type { Colour } from "./picture.ts";

export interface Outfit {
  skin: Colour;
  hair: Colour;
  top: Colour;
  legs: Colour;
  hat?: { shape: "straw" | "cap" | "hood" | "scarf"; colour: Colour };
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
  red: traveller("#d8463f", FAIR),
  blue: traveller("#3f7fe0", BROWN),
  green: traveller("#2fa58a", TAN),
  violet: traveller("#a563d6", DARK),
};
