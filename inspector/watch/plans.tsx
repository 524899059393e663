import type { PlanTree, PlanView } from "../../schemas/why.ts";
import { editHref } from "../address.ts";
import { pathOf } from "../text/data.ts";
import { Section } from "../ui/section.tsx";
import { duration } from "../ui/words.ts";

const TONES: Record<PlanView["status"], string> = {
  notComplete: "bad",
  complete: "",
  running: "good",
  finished: "",
  interrupted: "warn",
};

export const Plans = ({ plans }: { plans: PlanView[] }) =>
  plans.length > 0 && (
    <Section title="Plans">
      {plans.map(({ need, root, status, steps, cost, utility, tree, unmet }, index) => (
        <details key={`${need} ${root} ${index}`} class="plan" open={status === "running"}>
          <summary>
            <b>{root}</b> <span class="faint">{need ? `for ${need}` : "to achieve"}</span> <span class="spacer" />
            {cost !== null && <span class="faint">{duration(cost)}</span>}{" "}
            {utility !== null && <span title="Utility">{Number(utility.toPrecision(2))}</span>}{" "}
            <span class={`chip ${TONES[status]}`}>{status}</span>
          </summary>
          {steps.length > 1 && <p class="hint">{steps.join(" → ")}</p>}
          {unmet && (
            <p class="finding error">
              Nothing could meet <code>{unmet}</code>
            </p>
          )}
          <ul class="tree">
            <Mapping tree={tree} />
          </ul>
        </details>
      ))}
    </Section>
  );

const Mapping = ({ tree: { mapping, target, meets, children } }: { tree: PlanTree }) => (
  <li>
    <a class="node" href={editHref(pathOf(["mappings", mapping]))}>
      <b>{mapping}</b> {target && <span class="faint">{target}</span>} {meets && <code class="chip">{meets}</code>}
    </a>
    {children.length > 0 && (
      <ul>
        {children.map((child, index) => (
          <Mapping key={index} tree={child} />
        ))}
      </ul>
    )}
  </li>
);
