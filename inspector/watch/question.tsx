import type { AgentView } from "../../src/client/index.ts";
import { Editable } from "../past/editable.tsx";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/section.tsx";

/** The question that an agent is waiting on, which the user can answer in the player's place. */
export function Question({ model, agent: { id, question } }: { model: SceneModel; agent: AgentView }) {
  if (!question) return null;
  const answer = (choice: string) =>
    model.act(() => model.api.agent(id).answer({ player: question.to, choice, question: question.id }));
  return (
    <Section title="Question" aside={`waiting for ${question.to}`}>
      <p>{question.text}</p>
      <Editable class="buttons choices">
        {question.choices.map((choice) => (
          <Button key={choice.id} look="chip" onClick={() => answer(choice.id)}>
            {choice.text}
          </Button>
        ))}
      </Editable>
    </Section>
  );
}
