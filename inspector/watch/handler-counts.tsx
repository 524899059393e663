import { Fragment } from "preact";
import type { HandlerStatus } from "../../schemas/handlers.ts";
import { Section } from "../ui/section.tsx";
import { count } from "../ui/words.ts";

const summaryOf = ({ pending, failed, dropped }: HandlerStatus) =>
  Object.entries({ failed, "given up": dropped, pending })
    .flatMap(([what, number]) => (number > 0 ? `${number.toLocaleString("en")} ${what}` : []))
    .join(", ") || "no failures";

/** How the Worker's own handlers have fared in this scene. */
export function HandlerCounts({ handlers }: { handlers: HandlerStatus[] }) {
  const failures = handlers.reduce((sum, { failed }) => sum + failed, 0);
  return (
    <Section title="Handlers" aside={count(failures, "failure")}>
      {handlers.map((handler) => (
        <Fragment key={handler.name}>
          <ul class="facts">
            <li>
              <span>{handler.name}</span> <b>{summaryOf(handler)}</b>
            </li>
          </ul>
          {handler.lastError && <p class="diagnostic warning">{handler.lastError}</p>}
        </Fragment>
      ))}
    </Section>
  );
}
