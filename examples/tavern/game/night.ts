import * as Phaser from "phaser";

/** A dark sheet over the map, with a warm pool for each object of the "lights" layer. */
export function addNight(scene: Phaser.Scene, map: Phaser.Tilemaps.Tilemap): Phaser.GameObjects.Image {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: map.widthInPixels,
    height: map.heightInPixels,
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "#4a4f94";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { x = 0, y = 0, width = 0 } of map.getObjectLayer("lights")?.objects ?? []) {
    const radius = width / 2;
    const glow = pen.createRadialGradient(x + radius, y + radius, radius / 6, x + radius, y + radius, radius);
    glow.addColorStop(0, "#ffe9b8");
    glow.addColorStop(0.5, "#ffcf9090");
    glow.addColorStop(1, "#ffb87000");
    pen.fillStyle = glow;
    pen.fillRect(x, y, width, width);
  }
  if (scene.textures.exists("night")) scene.textures.remove("night");
  scene.textures.addCanvas("night", canvas);
  return scene.add.image(0, 0, "night").setOrigin(0).setBlendMode(Phaser.BlendModes.MULTIPLY);
}

/** From 0 by day to 1 at night, for a time such as "19:30". */
export function darknessAt(time: string): number {
  const [hours = 12, minutes = 0] = time.split(":").map(Number);
  const hour = hours + minutes / 60;
  return Phaser.Math.Clamp(Math.max((hour - 17.5) / 2.5, (7 - hour) / 2), 0, 1);
}
