import type { Json } from "../../schemas/common.ts";
import type { NodeView, Why } from "../../schemas/why.ts";
import { editHref } from "../address.ts";
import { familyOf, kindOf } from "../editor/node-kinds.ts";
import { childrenOf, type Row, rowAround } from "../editor/outline.ts";
import { detailOf, labelOf } from "../editor/row-words.ts";
import { isPathWithin, listOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";
import { Icon } from "../ui/icon.tsx";
import { Section } from "../ui/section.tsx";
import { ago, count, duration } from "../ui/words.ts";
import type { Visit } from "../visit.ts";

/** In a tree of more nodes than this, only the branches along the running path are opened. */
const MOST_NODES = 40;
/** These have chips of their own. */
const SHOWN_APART = ["name", "when"];

const sizeOf = (node: NodeView): number => node.children.reduce((sum, child) => sum + sizeOf(child), 1);

interface Context {
  world: Json;
  why: Why;
  isWhole: boolean;
}

/** The present run among those beside it in its behaviour, its steps, and the tree of the present step. */
export function RunTree({ visit, why }: { visit: Visit; why: Why }) {
  const { run, tree, lastAbort } = why;
  const world = visit.world.value;
  const context = { world, why, isWhole: !tree || sizeOf(tree) <= MOST_NODES };
  const row = run && rowAround(world, run.path);
  const isListed = row?.parent && row.seat?.slot.isNamed === false;
  const runs = isListed ? childrenOf(row.parent as Row).filter(({ seat }) => seat) : row ? [row] : [];

  return (
    <Section title="Tree" aside={run && run.steps > 1 && `step ${run.step + 1} of ${run.steps}`}>
      <ul class="tree">
        {runs.map((other) => (
          <Run key={other.id} row={other} isRunning={other.id === row?.id} context={context} />
        ))}
        {!run && tree && <Node node={tree} context={context} />}
      </ul>
      {!run && !tree && <p class="hint">Nothing is running.</p>}
      {lastAbort && (
        <p class="finding abort">
          <b>Last abort, {ago(lastAbort.t, visit.t)}:</b> {lastAbort.cause} <a href={editHref(lastAbort.by)}>Edit</a>
        </p>
      )}
    </Section>
  );
}

function Run({ row, isRunning, context }: { row: Row; isRunning: boolean; context: Context }) {
  const { run, tree } = context.why;
  const kinds = row.seat?.slot.isNamed === false ? listOf(valueAt(row.value, ["on"])).map(plain) : [];
  const label = (isRunning && run?.name) || labelOf(row);
  const steps = isRunning ? childrenOf(row).filter(({ seat }) => seat) : [];
  // `each` and plans make steps that the document does not list.
  const present =
    steps.length === run?.steps ? run.step : steps.findIndex(({ id }) => tree && isPathWithin(tree.path, id));
  const live = tree && <Node key="present" node={tree} context={context} />;

  return (
    <li class={isRunning ? "running" : ""}>
      <a class="node run" href={editHref(row.id)}>
        {kinds.length > 0 && (
          <span class="chip warn">
            <Icon name="bolt" />
            {kinds.join(", ")}
          </span>
        )}{" "}
        {label !== kinds.join() && <b>{label}</b>}
      </a>
      {isRunning && (
        <ul>
          {present === -1
            ? live
            : steps.map((step, index) => (index === present && live) || <Step key={step.id} row={step} />)}
        </ul>
      )}
    </li>
  );
}

const Step = ({ row }: { row: Row }) => (
  <li>
    <a class="node" href={editHref(row.id)}>
      <b class={familyOf(kindOf(row.value))}>{labelOf(row)}</b> <span class="faint">{detailOf(row)}</span>
    </a>
  </li>
);

function Node({ node, context }: { node: NodeView; context: Context }) {
  const { kind, name, path, running, guard, cooldown, hold, children } = node;
  const row = rowAround(context.world, path);
  const isWritten =
    row.seat !== undefined && kindOf(row.value) !== undefined && (row.id === path || `${row.id}[0]` === path);
  const label = isWritten && kind === "action" ? (kindOf(row.value) as string) : kind;
  const isOpen = running || context.isWhole;
  const by = context.why.lastAbort?.by;

  return (
    <li class={running ? "running" : ""}>
      <a class="node" href={editHref(path)} aria-current={running && children.length === 0 && "step"}>
        <b class={familyOf(label)}>{label}</b>{" "}
        {name && !(isWritten && valueAt(row.value, ["name"]) === undefined) && <span>{name}</span>}{" "}
        {isWritten && <span class="faint">{detailOf(row, SHOWN_APART)}</span>}{" "}
        {guard && (
          <code
            class={`chip ${guard.passes ? "good" : "bad"}`}
            title={guard.passes ? "This guard passes" : "This guard fails"}
          >
            <Icon name={guard.passes ? "check" : "close"} />
            {guard.when}
          </code>
        )}{" "}
        {cooldown !== undefined && cooldown > 0 && <span class="chip">ready in {duration(cooldown)}</span>}{" "}
        {hold && <span class="chip warn">{hold === "stopping" ? hold : `holds: ${hold}`}</span>}{" "}
        {(by === path || by === `${path}.when`) && <span class="chip abort">last abort</span>}{" "}
        {!isOpen && children.length > 0 && <span class="chip">{count(sizeOf(node) - 1, "node")}</span>}
      </a>
      {isOpen && children.length > 0 && (
        <ul>
          {children.map((child, index) => (
            <Node key={index} node={child} context={context} />
          ))}
        </ul>
      )}
    </li>
  );
}
