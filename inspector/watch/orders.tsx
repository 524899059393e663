import { Editable } from "../past/editable.tsx";
import type { SceneModel } from "../scene-model.ts";
import { plain } from "../text/print.ts";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/section.tsx";

/** The orders that an agent is waiting on. With no game attached, the user can report their outcome. */
export function Orders({ model, agent }: { model: SceneModel; agent: string }) {
  const orders = model.orders.filter((order) => order.agent === agent);
  if (orders.length === 0) return null;
  return (
    <Section title="Orders" aside="waiting for the game">
      {orders.map((order) => (
        <Editable key={order.id} class="buttons">
          <p class="spacer">
            <b>{order.name}</b> <span class="faint">{plain(order.with)}</span>
          </p>
          {(["success", "failure"] as const).map((outcome) => (
            <Button
              key={outcome}
              look="chip"
              label={`Report ${outcome} of ${order.name}`}
              onClick={() => model.act((scene) => scene.report(order.id, { outcome }))}
            >
              {outcome}
            </Button>
          ))}
        </Editable>
      ))}
    </Section>
  );
}
