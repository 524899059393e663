import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import { isPathWithin } from "../text/data.ts";
import { Icon } from "../ui/icon.tsx";
import { rowAfterKey, useWindow } from "../ui/use-window.ts";
import type { Editor } from "./editor.ts";
import { childrenOf, lineageOf, type Row, topRows } from "./outline.ts";
import { type Direction, duplicating, endOf, gapBeside, moving, nudging, removing } from "./row-edits.ts";
import { detailOf, labelOf } from "./row-words.ts";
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

/** The world as a tree, in which parts are chosen, and moved by dragging or with Alt and an arrow. */
export function OutlineView({ editor }: { editor: Editor }) {
  const { draft, make } = editor;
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
  const { ref, first, end, room, reveal } = useWindow<HTMLDivElement>(lines.length, ROW_HEIGHT);
  const index = lines.findIndex(({ row }) => row.id === selected.id);

  const setOpen = (rows: Row[], isOpen: boolean) =>
    setToggled((before) => new Map([...before, ...rows.map(({ id }) => [id, isOpen] as const)]));
  useEffect(() => setOpen(lineageOf(selected).slice(0, -1), true), [selected.id]);
  useEffect(() => reveal(index), [index]);

  function select(row: Row | undefined): void {
    parentOfRemoved.current = undefined;
    if (row) draft.selected.value = row.id;
  }

  /** Removing a row selects its parent, which a second Delete leaves alone until the user has chosen it. */
  function remove(): void {
    if (parentOfRemoved.current === selected.id) return;
    parentOfRemoved.current = selected.parent?.id;
    make(removing(selected));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const isOpen = lines[index]?.isOpen;
    const next = rowAfterKey(key, index, lines.length);
    if (event.altKey && NUDGES[key]) make(nudging(selected, NUDGES[key]));
    else if (next !== undefined) select(lines[next]?.row);
    else if (key === "ArrowRight") isOpen ? select(lines[index + 1]?.row) : setOpen([selected], true);
    else if (key === "ArrowLeft") isOpen ? setOpen([selected], false) : select(selected.parent);
    else if (key === "Delete" || key === "Backspace") remove();
    else if (key === "d" && (event.ctrlKey || event.metaKey)) make(duplicating(editor.takenIds, selected));
    else return;
    event.preventDefault();
  }

  /** The first zone that takes the dragged row, starting from the one under the pointer. */
  function dropOn(row: Row, event: DragEvent) {
    const part = (event.clientY - (event.currentTarget as Element).getBoundingClientRect().top) / ROW_HEIGHT;
    const edge = part < 0.5 ? "before" : "after";
    const zones: Zone[] = Math.abs(part - 0.5) < 0.25 ? ["inside", edge] : [edge, "inside"];
    const gaps = { before: gapBeside(row, 0), after: gapBeside(row, 1), inside: row.slot && endOf(row.slot) };
    const drops = zones.map((zone) => ({ zone, change: dragged.current && moving(dragged.current, gaps[zone]) }));
    return drops.find(({ change }) => change);
  }

  function onDragOver(row: Row, event: DragEvent): void {
    const zone = dropOn(row, event)?.zone;
    if (zone) event.preventDefault();
    setDrop(zone && { id: row.id, zone });
  }

  const findingIn = ({ id }: Row) => id && editor.findings.value.find(({ path }) => isPathWithin(path, id));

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
      <div style={room}>
        {lines.slice(first, end).map(({ row, depth, isOpen }, offset) => {
          const finding = findingIn(row);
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
              draggable={row.seat?.slot.isNamed === false}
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
                make(dropOn(row, event)?.change);
                setDrop(undefined);
              }}
              onDragEnd={() => {
                dragged.current = undefined;
                setDrop(undefined);
              }}
            >
              <span class="twisty">{isOpen !== undefined && <Icon name="chevron" />}</span>
              <span class={`row-label ${family}`}>{labelOf(row)}</span> <span class="row-detail">{detailOf(row)}</span>
              {finding && <span class={`flag ${finding.severity}`} title={finding.message} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
