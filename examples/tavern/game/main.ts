import * as Phaser from "phaser";
import { showQuestions } from "./dialogue.ts";
import { element, showStatus } from "./hud.ts";
import { isName, NAME_RULE, tidyName } from "./rules.ts";
import { connect, keepToOnePage } from "./townsfolk.ts";
import { VillageScene } from "./village-scene.ts";

const name = tidyName(new URLSearchParams(location.search).get("name") ?? "");

if (isName(name)) await play();
else askName(name && NAME_RULE);

function askName(message: string): void {
  element("welcome").hidden = false;
  element("reason").textContent = message;
  (element("name") as HTMLInputElement).value = name;
  element("name").focus();
}

async function play(): Promise<void> {
  const live = connect(name);
  live.on("error", console.warn);
  showStatus(live);
  showQuestions(live);
  keepToOnePage(live, name, () => askName(`${name} is now playing on another page.`));
  try {
    await live.ready;
  } catch {
    return askName("The village cannot be reached just now.");
  }

  const game = new Phaser.Game({
    parent: "game",
    pixelArt: true,
    banner: false,
    backgroundColor: "#1d1726",
    audio: { noAudio: true },
    scale: { mode: Phaser.Scale.RESIZE },
    physics: { default: "arcade" },
    scene: new VillageScene(live, name),
  });
  live.on("status", (status) => {
    if (status !== "closed") return;
    game.destroy(true);
    askName("The village cannot be reached just now.");
  });
}
