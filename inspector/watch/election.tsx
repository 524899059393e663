import type { Why } from "../../schemas/why.ts";
import type { SceneModel } from "../scene-model.ts";
import { Bar, Section } from "../ui/section.tsx";
import { ago, rounded } from "../ui/words.ts";

export function Election({ model, election }: { model: SceneModel; election: NonNullable<Why["election"]> }) {
  const highest = Math.max(1, ...election.weights.map(({ weight }) => weight));
  return (
    <Section title="Last election" aside={ago(election.t, model.t)}>
      <ul class="bars">
        {election.weights.map(({ behaviour, weight }) => (
          <li
            key={behaviour}
            class={behaviour === election.winner ? "winner" : "loser"}
            aria-current={behaviour === election.winner}
          >
            <span>{behaviour}</span> <Bar part={weight / highest} colour={model.colourOf(behaviour)} />{" "}
            <b>{weight > 0 ? rounded(weight) : "abstains"}</b>
          </li>
        ))}
      </ul>
    </Section>
  );
}
