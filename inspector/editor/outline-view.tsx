import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import { isPathWithin } from "../text/data.ts";
import { Icon } from "../ui/icon.tsx";
import { rowAfterKey, useVirtualList } from "../ui/use-virtual-list.ts";
import type { Editor } from "./editor.ts";
import { ancestryOf, childrenOf, type Row, topRows } from "./outline.ts";
import { type Direction, duplicateRow, endOf, moveRow, nudgeRow, pointBeside, removeRow } from "./row-edits.ts";
import { detailOf, labelOf } from "./row-labels.ts";
import { familyOf, isA, kindOf } from "./schema.ts";

const ROW_HEIGHT = 26;
const OPEN_AT_FIRST = ["interrupts", "jobs", "needs", "reactions", "behaviours", "trees"];
const NUDGES: Record<string, Direction> = { ArrowUp: "up", ArrowDown: "down", ArrowRight: "in", ArrowLeft: "out" };

interface Line {
  row: Row;
  depth: number;
  /** Undefined for a row with no children. */
  isOpen: boolean | undefined;
}

type Zone = "before" | "inside" | "after";

/** The world as a tree. Rows are selected here, and moved by dragging or with Alt and an arrow. */
export function OutlineView({ editor }: { editor: Editor }) {
  const { draft, edit } = editor;
  const { world } = draft;
  const selected = editor.row.value;
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const [drop, setDrop] = useState<{ id: string; zone: Zone }>();
  const dragged = useRef<Row | undefined>(undefined);
  const parentOfRemoved = useRef<string | undefined>(undefined);
  const prefix = useId();

  const lines = useMemo(() => {
    const linesOf = (row: Row, depth: number): Line[] => {
      const children = childrenOf(row);
      const isOpen = toggled.get(row.id) ?? (depth === 0 ? OPEN_AT_FIRST.includes(row.id) : depth > 1);
      const line = { row, depth, isOpen: children.length > 0 ? isOpen : undefined };
      return [line, ...(isOpen ? children.flatMap((child) => linesOf(child, depth + 1)) : [])];
    };
    return topRows(world).flatMap((row) => linesOf(row, 0));
  }, [world, toggled]);
  const { ref, first, end, spacerStyle, reveal } = useVirtualList<HTMLDivElement>(lines.length, ROW_HEIGHT);
  const index = lines.findIndex(({ row }) => row.id === selected.id);

  const setOpen = (rows: Row[], isOpen: boolean) =>
    setToggled((before) => new Map([...before, ...rows.map(({ id }) => [id, isOpen] as const)]));
  useEffect(() => setOpen(ancestryOf(selected).slice(0, -1), true), [selected.id]);
  useEffect(() => reveal(index), [index]);

  function select(row: Row | undefined): void {
    parentOfRemoved.current = undefined;
    if (row) draft.selected.value = row.id;
  }

  /** Removing a row selects its parent, which a second Delete leaves alone until the user has chosen it. */
  function remove(): void {
    if (parentOfRemoved.current === selected.id) return;
    parentOfRemoved.current = selected.parent?.id;
    edit(removeRow(selected));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const isOpen = lines[index]?.isOpen;
    const next = rowAfterKey(key, index, lines.length);
    if (event.altKey && NUDGES[key]) edit(nudgeRow(selected, NUDGES[key]));
    else if (next !== undefined) select(lines[next]?.row);
    else if (key === "ArrowRight") isOpen ? select(lines[index + 1]?.row) : setOpen([selected], true);
    else if (key === "ArrowLeft") isOpen ? setOpen([selected], false) : select(selected.parent);
    else if (key === "Delete" || key === "Backspace") remove();
    else if (key === "d" && (event.ctrlKey || event.metaKey)) edit(duplicateRow(editor.takenIds, selected));
    else return;
    event.preventDefault();
  }

  /** The first zone of the row that accepts the dragged row, starting with the zone under the pointer. */
  function dropOn(row: Row, event: DragEvent) {
    const part = (event.clientY - (event.currentTarget as Element).getBoundingClientRect().top) / ROW_HEIGHT;
    const edge = part < 0.5 ? "before" : "after";
    const zones: Zone[] = Math.abs(part - 0.5) < 0.25 ? ["inside", edge] : [edge, "inside"];
    const points = {
      before: pointBeside(row, 0),
      after: pointBeside(row, 1),
      inside: row.childList && endOf(row.childList),
    };
    const drops = zones.map((zone) => ({ zone, change: dragged.current && moveRow(dragged.current, points[zone]) }));
    return drops.find(({ change }) => change);
  }

  function onDragOver(row: Row, event: DragEvent): void {
    const zone = dropOn(row, event)?.zone;
    if (zone) event.preventDefault();
    setDrop(zone && { id: row.id, zone });
  }

  const diagnosticIn = ({ id }: Row) => id && editor.diagnostics.value.find(({ path }) => isPathWithin(path, id));

  return (
    <div
      ref={ref}
      class="rows outline"
      role="tree"
      aria-label="World"
      aria-activedescendant={`${prefix}-${index}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={spacerStyle}>
        {lines.slice(first, end).map(({ row, depth, isOpen }, offset) => {
          const diagnostic = diagnosticIn(row);
          const family = isA("Node", row.schema) ? familyOf(kindOf(row.value)) : depth === 0 ? "heading" : "";
          return (
            // biome-ignore lint/a11y: the tree takes the focus and the keys for its items
            <div
              key={row.id}
              id={`${prefix}-${first + offset}`}
              class={`row ${drop?.id === row.id ? `drop-${drop.zone}` : ""}`}
              style={{ paddingLeft: `${4 + depth * 14}px` }}
              role="treeitem"
              aria-level={depth + 1}
              aria-expanded={isOpen}
              aria-selected={row.id === selected.id}
              draggable={row.position?.childList.isNamed === false}
              onClick={(event) => {
                const isTwisty = (event.target as Element).closest(".twisty") !== null;
                setOpen([row], isTwisty || row.id === selected.id ? !isOpen : true);
                select(row);
              }}
              onDragStart={(event) => {
                dragged.current = row;
                event.dataTransfer?.setData("application/x-townsfolk-path", row.id);
              }}
              onDragOver={(event) => onDragOver(row, event)}
              onDrop={(event) => {
                edit(dropOn(row, event)?.change);
                setDrop(undefined);
              }}
              onDragEnd={() => {
                dragged.current = undefined;
                setDrop(undefined);
              }}
            >
              <span class="twisty">{isOpen !== undefined && <Icon name="chevron" />}</span>
              <span class={`row-label ${family}`}>{labelOf(row)}</span> <span class="row-detail">{detailOf(row)}</span>
              {diagnostic && <span class={`flag ${diagnostic.severity}`} title={diagnostic.message} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
