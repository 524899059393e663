import * as Phaser from "phaser";
import { element, write } from "./hud.ts";
import { TILE } from "./sheet.ts";

/** Half the widest bubble, in pixels. */
const MARGIN = 92;

/** A caption and a speech bubble over a place on the map. They are HTML, which stays sharp at any size. */
export class Label {
  readonly box = document.createElement("div");
  private readonly bubble = document.createElement("p");
  private readonly caption = document.createElement("span");

  constructor(
    private readonly camera: Phaser.Cameras.Scene2D.Camera,
    kind: "villager" | "traveller" | "sign",
  ) {
    this.box.className = kind;
    this.box.append(this.bubble, this.caption);
    element("labels").append(this.box);
  }

  draw(x: number, y: number, caption: string, speech = ""): void {
    const { width, height, zoom, scrollX, scrollY } = this.camera;
    const left = (x * TILE - scrollX - width / 2) * zoom + width / 2;
    const top = (y * TILE - scrollY - height / 2) * zoom + height / 2;
    this.box.hidden = left < 0 || left > width;
    this.box.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
    this.bubble.style.marginLeft = `${Math.round(Phaser.Math.Clamp(left, MARGIN, width - MARGIN) - left)}px`;
    write(this.caption, caption);
    write(this.bubble, speech);
  }
}
