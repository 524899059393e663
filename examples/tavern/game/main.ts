import * as Phaser from "phaser";
import { element, notify, showClock } from "./hud.ts";
import { enterVillage } from "./townsfolk.ts";
import { VillageScene } from "./village-scene.ts";

const typed = new URLSearchParams(location.search).get("name")?.trim();

if (typed) await play(typed.charAt(0).toUpperCase() + typed.slice(1));
else askName();

function askName(): void {
  element("welcome").hidden = false;
  element("name").focus();
}

async function play(name: string): Promise<void> {
  const live = enterVillage(name);
  live.on("error", notify);
  for (const change of ["status", "snapshot", "frame"] as const) live.on(change, () => showClock(live));
  await live.ready;

  new Phaser.Game({
    parent: "game",
    width: 640,
    height: 400,
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    scale: { mode: Phaser.Scale.FIT },
    physics: { default: "arcade" },
    scene: new VillageScene(live, name),
  });
}
