import type { Live } from "../../../src/client/index.ts";
import { element, onPress } from "./hud.ts";

const HEARTS = 5;

const make = (tag: string, textContent = "") => Object.assign(document.createElement(tag), { textContent });

/** Shows a box for each question that a villager puts to the player, for as long as it is open. */
export function showQuestions(live: Live): void {
  live.onQuestion((question, closed) => {
    const villager = live.agents.get(question.agent);
    const hearts = Math.ceil(Number(villager?.relations?.[question.to]?.friendship ?? 0) / 2);
    const heading = make("h2", `${villager?.blackboard.name} `);
    heading.append(make("span", "♥".repeat(hearts).padEnd(HEARTS, "♡")));

    const buttons = question.choices.map(({ id, text }, index) => {
      const button = make("button", text);
      button.prepend(make("kbd", String(index + 1)));
      button.dataset.key = `Digit${index + 1}`;
      onPress(button, () => live.answer(question, id));
      return button;
    });

    const box = make("section");
    box.className = "panel";
    box.append(heading, make("p", question.text), ...buttons);
    element("dialogue").prepend(box);
    closed.addEventListener("abort", () => box.remove());
  });
}
