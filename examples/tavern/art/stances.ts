import type { Pose } from "../game/sheet.ts";
import { GOLD, LINEN, RED, STONE, WATER, WOOD } from "./palette.ts";
import type { Picture } from "./picture.ts";

type Hand = [x: number, y: number];

interface Stance {
  hands: Hand[];
  /** Pixels by which the body sinks. */
  bob?: number;
  stride?: number;
  holds?(figure: Picture): void;
  /** Drawn after the outline. */
  throws?(figure: Picture): void;
}

/** From the side, only the nearer hand shows. */
const hands = (isSide: boolean, near: Hand, left: Hand, right: Hand) => (isSide ? [near] : [left, right]);

const tankard = (figure: Picture, x: number, y: number) =>
  figure.rect(x, y, 3, 4, GOLD.dark).rect(x, y - 1, 3, 1, LINEN.light);

function swing(beat: number, isSide: boolean, head: Hand): Stance {
  const grip: Hand = beat ? [20, 21] : [21, 17];
  const [x, y] = beat ? [27, 22] : [25, 10];
  return {
    hands: hands(isSide, grip, [10, 21], grip),
    bob: beat,
    holds: (figure) => figure.line(grip[0], grip[1] + 1, x, y, WOOD.light).rect(x - 1, y - 1, ...head, STONE.light),
  };
}

/** Where the hands go in each pose, and what is in them. */
export const STANCES: Record<Exclude<Pose, "sleep">, (beat: number, isSide: boolean) => Stance> = {
  idle: (beat, isSide) => ({ hands: hands(isSide, [15, 21], [10, 21], [20, 21]), bob: beat }),
  walk: (beat, isSide) => ({
    hands: hands(isSide, [13 + beat * 4, 21], [10, 20 + beat * 2], [20, 22 - beat * 2]),
    stride: beat ? 1 : -1,
    bob: beat - 1,
  }),
  work: (beat, isSide) => ({ hands: hands(isSide, [19 + beat, 20], [12, 21 + beat], [18, 22 - beat]), bob: beat }),
  talk: (beat, isSide) => ({ hands: hands(isSide, [19, 20 - beat], [10, 21], [22, 19 - beat]) }),
  read: (beat, isSide) => ({
    hands: hands(isSide, [19, 21], [11, 21], [19, 21]),
    bob: beat,
    holds: (figure) =>
      figure
        .rect(isSide ? 20 : 12, 19, isSide ? 3 : 8, 4, RED.dark)
        .rect(isSide ? 20 : 13, 18, isSide ? 2 : 6, 1, LINEN.light),
  }),
  guard: (beat, isSide) => ({
    hands: hands(isSide, [21, 20], [10, 21], [22, 20]),
    bob: beat,
    holds: (figure) =>
      figure.line(23, 7, 23, 26, WOOD.light).rect(22, 5, 3, 2, STONE.light).rect(23, 3, 1, 2, STONE.light),
  }),
  hoe: (beat, isSide) => swing(beat, isSide, [2, 5]),
  hammer: (beat, isSide) => swing(beat, isSide, [4, 4]),
  fish: (beat, isSide) => ({
    hands: hands(isSide, [19, 20], [10, 21], [20, 20]),
    holds: (figure) => figure.line(20, 21, 29, 11 + beat, WOOD.light),
    throws: (figure) => figure.line(30, 12 + beat, 30, 27, "#ffffffa0").rect(29, 27 + beat, 3, 2, RED.light),
  }),
  pour: (beat, isSide) => ({
    hands: hands(isSide, [19, 20], [12, 21], [20, 20 - beat]),
    holds: (figure) => tankard(figure, isSide ? 21 : 17, 20 - beat),
  }),
  drink: (beat, isSide) => ({
    hands: hands(isSide, [18, 20 - beat * 3], [10, 21], [19, 20 - beat * 3]),
    bob: 2,
    holds: (figure) => tankard(figure, isSide ? 20 : 16, 19 - beat * 3),
  }),
  clap: (beat, isSide) => ({
    hands: beat ? hands(isSide, [21, 18], [14, 19], [16, 19]) : hands(isSide, [20, 20], [8, 16], [22, 16]),
    bob: -beat,
  }),
  dance: (beat, isSide) => ({
    hands: hands(isSide, [21, 15 + beat * 5], [8, 14 + beat * 6], [22, 20 - beat * 6]),
    stride: beat ? 1 : -1,
    bob: -beat,
  }),
  lute: (beat, isSide) => ({
    hands: hands(isSide, [14, 20 + beat], [11, 20 + beat], [21, 19]),
    bob: beat,
    holds: (figure) =>
      figure.line(17, 21, 25, 17, WOOD.dark).oval(11, 19, 8, 6, GOLD.dark).rect(15, 21, 2, 2, WOOD.deep),
    throws: (figure) => {
      const [x, y] = beat ? [26, 5] : [4, 8];
      figure
        .rect(x, y + 4, 2, 2, GOLD.light)
        .rect(x + 2, y, 1, 6, GOLD.light)
        .rect(x + 3, y + 1, 2, 1, GOLD.light);
    },
  }),
  juggle: (beat, isSide) => ({
    hands: hands(isSide, [21, 17 + beat * 2], [8, 17 + beat * 2], [22, 19 - beat * 2]),
    throws: (figure) => {
      const ball = (x: number, y: number, colour: string) =>
        figure.oval(x, y, 4, 4, colour).dot(x + 1, y + 1, "#ffffff");
      ball(beat ? 6 : 5, beat ? 4 : 11, RED.mid);
      ball(beat ? 21 : 14, beat ? 2 : 0, GOLD.mid);
      ball(beat ? 22 : 24, beat ? 13 : 9, WATER.mid);
    },
  }),
};
