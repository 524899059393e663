import { useState } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import type { NodeView, Why } from "../../schemas/why.ts";
import { editHref } from "../address.ts";
import { writtenPath } from "../editor/as-written.ts";
import { childrenOf, type Row, rowAround } from "../editor/outline.ts";
import { labelOf, nodeDetailOf } from "../editor/row-labels.ts";
import { familyOf, kindOf } from "../editor/schema.ts";
import type { SceneModel } from "../scene-model.ts";
import { isPathWithin, listOf, pathOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";
import { Icon } from "../ui/icon.tsx";
import { Section } from "../ui/section.tsx";
import { ago, count, duration } from "../ui/words.ts";

/** In a tree of more nodes than this, only the branches along the running path are open at first. */
const MAX_NODES = 16;
/** These keys are left out of a node's summary, since they are shown separately. */
const SHOWN_APART = ["name", "when"];

const sizeOf = (node: NodeView): number => node.children.reduce((sum, child) => sum + sizeOf(child), 1);

const hasPlace = (node: NodeView, place: string): boolean =>
  [node.path, `${node.path}.when`, `${node.path}.check`].includes(place) ||
  node.children.some((child) => hasPlace(child, place));

interface Context {
  world: Json;
  why: Why;
  isWhole: boolean;
}

/** The behaviour's duties, methods or reactions; the steps of the one that runs; and the tree of the present step. */
export function RunTree({ model, why }: { model: SceneModel; why: Why }) {
  const { run, tree, lastAbort } = why;
  const [isUnfolded, setUnfolded] = useState(false);
  const world = model.world.value;
  const isLarge = tree !== null && sizeOf(tree) > MAX_NODES;
  const context = { world, why, isWhole: isUnfolded || !isLarge };
  const row = run && rowAround(world, run.path);
  const isListed = row?.parent && row.position?.childList.isNamed === false;
  const runs = isListed ? childrenOf(row.parent as Row).filter(({ position }) => position) : row ? [row] : [];
  const aside = (
    <>
      {run && run.steps > 1 && `step ${run.step + 1} of ${run.steps} `}
      {isLarge && (
        <button type="button" class="text-link" onClick={() => setUnfolded(!isUnfolded)}>
          {isUnfolded ? "Fold what is not running" : "Show every node"}
        </button>
      )}
    </>
  );

  return (
    <Section title="Tree" aside={aside}>
      <ul class="tree">
        {runs.map((other) => (
          <Run key={other.id} row={other} isRunning={other.id === row?.id} context={context} />
        ))}
        {!run && tree && <Node node={tree} context={context} />}
      </ul>
      {!run && !tree && <p class="hint">Nothing is running.</p>}
      {lastAbort && (
        <p class="diagnostic abort">
          <b>Last abort, {ago(lastAbort.t, model.t)}:</b> {lastAbort.cause}. <a href={editHref(lastAbort.by)}>Edit</a>
        </p>
      )}
    </Section>
  );
}

function Run({ row, isRunning, context }: { row: Row; isRunning: boolean; context: Context }) {
  const { run, tree } = context.why;
  const kinds = row.position?.childList.isNamed === false ? listOf(valueAt(row.value, ["on"])).map(plain) : [];
  const label = (isRunning && run?.name) || labelOf(row);
  const when = valueAt(row.value, ["when"]);
  const steps = isRunning ? childrenOf(row).filter(({ position }) => position) : [];
  // `each` and plans make steps that the document does not list.
  const present =
    steps.length === run?.steps
      ? run.step
      : steps.findIndex(({ id }) => tree && isPathWithin(writtenPath(context.world, tree.path), id));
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
        {label !== kinds.join() && <b>{label}</b>} {when !== undefined && <Detail text={`when ${plain(when)}`} />}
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

const Detail = ({ text }: { text: string }) =>
  text && (
    <span class="detail" title={text}>
      {text}
    </span>
  );

/** A node's kind, name and summary. The root of a tree goes by the tree's name, and a list by `listName`. */
function Words({ row, except, listName }: { row: Row; except: string[]; listName?: string | null }) {
  const [section, tree, key = "root", deeper] = row.keys;
  const isRoot = section === "trees" && key === "root" && deeper === undefined;
  const name =
    valueAt(row.value, ["name"]) ?? (isRoot ? tree : undefined) ?? (Array.isArray(row.value) ? listName : null);
  const kind = kindOf(row.value);
  return (
    <>
      <b class={familyOf(kind)}>{kind}</b> {name !== undefined && name !== null && <span>{plain(name)}</span>}{" "}
      <Detail text={nodeDetailOf(row.value, except)} />
    </>
  );
}

const Step = ({ row }: { row: Row }) => (
  <li>
    <a class="node" href={editHref(row.id)}>
      <Words row={row} except={["name"]} />
    </a>
  </li>
);

/** The row of the node at a path. Undefined for a node that a plan, an `each` or a plug made at run time. */
function writtenAt(world: Json, serversPath: string): Row | undefined {
  const path = writtenPath(world, serversPath);
  const row = rowAround(world, path);
  // A list of children has no row of its own.
  if (row.childList && pathOf(row.childList.keys) === path && row.id !== path) {
    return { ...row, keys: row.childList.keys, value: listOf(row.childList.value) };
  }
  // An entry of a schedule has a `play`, and is no node.
  const isNode = row.keys[0] !== "schedules" || row.keys.length > 3;
  return row.id === path && isNode && kindOf(row.value) !== undefined ? row : undefined;
}

function Node({ node, parent, context }: { node: NodeView; parent?: NodeView; context: Context }) {
  const { kind, name, path, running, guard, cooldown, hold, children } = node;
  const written = writtenAt(context.world, path);
  // Compound nodes such as `useSlot` give their own path to their inner nodes.
  const row = path === parent?.path && kind !== kindOf(written?.value) ? undefined : written;
  const by = context.why.lastAbort?.by;
  const isOpen = running || context.isWhole;
  const isLastAbort = by !== undefined && hasPlace(isOpen ? { ...node, children: [] } : node, by);

  return (
    <li class={running ? "running" : ""}>
      <a class="node" href={editHref(path)} aria-current={running && children.length === 0 && "step"}>
        {row ? <Words row={row} except={SHOWN_APART} listName={name} /> : <b class={familyOf(kind)}>{name ?? kind}</b>}{" "}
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
        {hold && running && <span class="chip warn">{hold === "stopping" ? hold : `holds: ${hold}`}</span>}{" "}
        {isLastAbort && <span class="chip abort">last abort</span>}{" "}
        {!isOpen && children.length > 0 && <span class="chip">{count(sizeOf(node) - 1, "node")}</span>}
      </a>
      {isOpen && children.length > 0 && (
        <ul>
          {children.map((child, index) => (
            <Node key={index} node={child} parent={node} context={context} />
          ))}
        </ul>
      )}
    </li>
  );
}
