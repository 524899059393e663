import { COLUMNS, DIRECTIONS, type Direction, FRAME, frameOf, LOOKS, POSES, type Pose } from "../game/sheet.ts";
import { OUTFITS, type Outfit } from "./looks.ts";
import { INK, Picture } from "./picture.ts";
import { STANCES } from "./stances.ts";

const SHADE = "#2a183830";
const SHINE = "#ffffff38";
const BOOT = "#56352e";

/** The right-facing figure is mirrored for the left. */
type View = Exclude<Direction, "left">;

const blank = () => new Picture(FRAME.width, FRAME.height);

export function people(): Picture {
  const sheet = new Picture(COLUMNS * FRAME.width, LOOKS.length * FRAME.height);
  for (const [row, look] of LOOKS.entries()) {
    for (const pose of POSES) {
      for (const direction of DIRECTIONS) {
        for (const beat of [0, 1]) {
          const figure = person(OUTFITS[look], pose, direction === "left" ? "right" : direction, beat);
          const column = frameOf(look, pose, direction, beat) % COLUMNS;
          sheet.stamp(direction === "left" ? figure.mirrored() : figure, column * FRAME.width, row * FRAME.height);
        }
      }
    }
  }
  return sheet;
}

function person(outfit: Outfit, pose: Pose, view: View, beat: number): Picture {
  if (pose === "sleep") return sleeper(outfit, beat);
  const { hands, bob = 0, stride = 0, holds, throws } = STANCES[pose](beat, view === "right");
  const drop = bob + (outfit.isSmall ? 2 : 0);

  const arms = blank();
  holds?.(arms);
  for (const [i, [x, y]] of hands.entries()) {
    const shoulder = view === "right" ? 15 : i === 0 ? 10 : 20;
    arms
      .line(shoulder, 19, x, y, outfit.top)
      .line(shoulder + 1, 19, x + 1, y, outfit.top)
      .rect(x, y, 2, 2, outfit.skin);
  }

  const figure = legs(outfit, view, stride);
  if (view === "up") figure.stamp(arms, 0, drop);
  figure.stamp(torso(outfit, view), 0, drop).stamp(head(outfit, view, true), 0, drop);
  if (view !== "up") figure.stamp(arms, 0, drop);
  figure.outline();
  throws?.(figure);
  return figure.shadow(9, 26, 14, 5);
}

function legs({ legs }: Outfit, view: View, stride: number): Picture {
  const pair = blank();
  for (const side of [-1, 1]) {
    const x = view === "right" ? 14 + side * Math.abs(stride) * (stride > 0 ? 2 : 1) : 14.5 + side * 1.5;
    const lift = view !== "right" && stride === side ? 2 : 0;
    pair.rect(x, 23, 3, 4 - lift, legs).rect(x, 26 - lift, view === "right" ? 4 : 3, 2, BOOT);
  }
  return pair;
}

function torso({ top, apron }: Outfit, view: View): Picture {
  const [left, width] = view === "right" ? [13, 6] : [12, 8];
  const body = blank().rect(left, 18, width, 6, top).rect(left, 22, width, 1, BOOT);
  if (apron && view === "down") body.rect(14, 19, 4, 2, apron).rect(13, 21, 6, 4, apron);
  if (apron && view === "right") body.rect(17, 20, 2, 5, apron);
  return body.rect(left, 18, width, 1, SHADE);
}

function head({ skin, hair, hat, hasLongHair, hasBeard }: Outfit, view: View, isAwake: boolean): Picture {
  const face = blank()
    .rect(12, 8, 8, 10, hair)
    .rect(11, 9, 10, hasLongHair ? 9 : 7, hair)
    .rect(13, 9, 3, 1, SHINE);
  const eye = (x: number) => (isAwake ? face.rect(x, 13, 1, 2, INK) : face.rect(x - (x < 16 ? 0 : 1), 14, 2, 1, INK));
  if (view === "down") {
    face.rect(12, 12, 8, 5, skin).rect(13, 17, 6, 1, skin).rect(15, 11, 4, 1, skin);
    eye(13).dot(12, 15, "#e8605a60");
    eye(18).dot(19, 15, "#e8605a60");
    if (hasBeard) face.rect(12, 16, 8, 2, hair).rect(14, 18, 4, 1, hair).rect(15, 16, 2, 1, SHADE);
  } else if (view === "right") {
    face.rect(15, 12, 6, 5, skin).rect(15, 17, 5, 1, skin).rect(18, 11, 2, 1, skin);
    eye(19).dot(17, 15, "#e8605a60");
    if (hasBeard) face.rect(16, 16, 5, 2, hair).rect(18, 18, 3, 1, hair);
  }
  if (hasLongHair && view !== "down") face.rect(view === "up" ? 13 : 11, 17, view === "up" ? 6 : 3, 3, hair);
  if (hat && isAwake) wear(face, hat, view);
  return face;
}

function wear(face: Picture, { shape, colour }: NonNullable<Outfit["hat"]>, view: View): void {
  face.rect(12, 7, 8, 2, colour).rect(11, 9, 10, 2, colour).rect(13, 8, 3, 1, SHINE);
  if (shape === "straw") face.rect(8, 10, 16, 2, colour).rect(11, 9, 10, 1, "#a4513c").rect(8, 11, 16, 1, SHADE);
  if (shape === "cap") face.rect(10, 9, 12, 2, colour).line(12, 8, 9, 4, "#fdf6e3").line(13, 8, 10, 4, "#fdf6e3");
  if (shape === "helmet") face.rect(10, 11, 12, 1, colour).rect(15, 4, 2, 3, "#bd4b4a");
  if (shape === "scarf") face.rect(9, 10, 2, 3, colour);
  if (shape !== "hood") return;
  face.rect(15, 6, 3, 1, colour).rect(10, 10, { down: 2, right: 5, up: 12 }[view], 8, colour);
  if (view === "down") face.rect(20, 10, 2, 8, colour);
}

/** Only a head, to be drawn on a pillow, and a rising Z. */
function sleeper(outfit: Outfit, beat: number): Picture {
  const [x, y] = [22 + beat * 2, 15 - beat * 3];
  const snore = blank()
    .rect(x, y, 4, 1, "#ffffff")
    .line(x + 3, y, x, y + 3, "#ffffff")
    .rect(x, y + 3, 4, 1, "#ffffff");
  return blank()
    .stamp(head(outfit, "down", false), 0, 10)
    .outline()
    .stamp(snore.outline("#33222b70"));
}
