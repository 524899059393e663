import type { NodeView, PlanTree, PlanView, Why } from "../../schemas/why.ts";
import { editHref } from "../address.ts";
import { isPathWithin, pathOf } from "../text/data.ts";
import { Section } from "../ui/section.tsx";
import { duration } from "../ui/words.ts";

/** The API's `complete` says that a whole plan was found, which a reader would take for one that has run. */
const STATUSES: Record<PlanView["status"], { label: string; tone: string }> = {
  notComplete: { label: "no plan", tone: "bad" },
  complete: { label: "could run", tone: "" },
  running: { label: "running", tone: "good" },
  finished: { label: "finished", tone: "" },
  interrupted: { label: "interrupted", tone: "warn" },
};

const isAt = (node: NodeView | null, mapping: string): boolean =>
  node?.running === true &&
  (isPathWithin(node.path, pathOf(["mappings", mapping])) || node.children.some((child) => isAt(child, mapping)));

export const Plans = ({ why: { plans, tree: step } }: { why: Why }) =>
  plans.length > 0 && (
    <Section title="Plans" aside="cost, utility">
      {plans.map(({ need, root, status, steps, cost, utility, tree, unmet, gaveUp }, index) => (
        <details key={`${need} ${root} ${index}`} class="plan" open={status === "running"}>
          <summary>
            <b>{root}</b> <span class="faint">{need ? `for ${need}` : "to achieve"}</span> <span class="spacer" />
            {cost !== null && <span class="faint">{duration(cost)}</span>}{" "}
            {utility !== null && <span title="Utility">{Number(utility.toPrecision(2))}</span>}{" "}
            <span class={`chip ${STATUSES[status].tone}`}>{STATUSES[status].label}</span>
          </summary>
          {steps.length > 1 && <p class="hint">{steps.join(" → ")}</p>}
          {unmet && (
            <p class="diagnostic error">
              Nothing could meet <code>{unmet}</code>
            </p>
          )}
          {gaveUp && <p class="diagnostic warning">The search ran out of steps.</p>}
          <ul class="tree">
            <Mapping tree={tree} step={status === "running" ? step : null} />
          </ul>
        </details>
      ))}
    </Section>
  );

interface MappingProps {
  tree: PlanTree;
  /** The agent's present step, if this plan is the one that runs. */
  step: NodeView | null;
}

const Mapping = ({ tree: { mapping, target, meets, children }, step }: MappingProps) => (
  <li>
    <a class="node" href={editHref(pathOf(["mappings", mapping]))} aria-current={isAt(step, mapping) && "step"}>
      <b>{mapping}</b> {target && <span class="faint">{target}</span>} {meets && <code class="chip">{meets}</code>}
    </a>
    {children.length > 0 && (
      <ul>
        {children.map((child, index) => (
          <Mapping key={index} tree={child} step={step} />
        ))}
      </ul>
    )}
  </li>
);
