import { plain } from "../text/print.ts";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/section.tsx";
import type { Visit } from "../visit.ts";

/** What an agent waits for the game to do. With no game attached, the user can report in its place. */
export function Orders({ visit, agent }: { visit: Visit; agent: string }) {
  const orders = visit.orders.filter((order) => order.agent === agent);
  if (orders.length === 0) return null;
  return (
    <Section title="Orders" aside="waiting for the game">
      {orders.map((order) => (
        <div key={order.id} class="buttons">
          <p class="spacer">
            <b>{order.name}</b> <span class="faint">{plain(order.with)}</span>
          </p>
          {(["success", "failure"] as const).map((outcome) => (
            <Button
              key={outcome}
              look="chip"
              label={`Report ${outcome} of ${order.name}`}
              onClick={() => visit.act((scene) => scene.report(order.id, { outcome }))}
            >
              {outcome}
            </Button>
          ))}
        </div>
      ))}
    </Section>
  );
}
