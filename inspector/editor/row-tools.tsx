import { useState } from "preact/hooks";
import type { JsonObject } from "../../schemas/common.ts";
import { valueAt } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/notices.tsx";
import { addMap } from "./draft-maps.ts";
import type { Editor } from "./editor.ts";
import { NodePicker } from "./node-picker.tsx";
import { hooksOf, isOneText } from "./outline.ts";
import * as edits from "./row-edits.ts";
import { holdsOnlyNodes, nounOf } from "./row-labels.ts";
import { blankOf, isA } from "./schema.ts";
import { childKeyOf, wrapRow } from "./wrap.ts";

const NUDGES: [edits.Direction, string][] = [
  ["up", "Move up"],
  ["down", "Move down"],
  ["out", "Move out of its parent"],
  ["in", "Move into the node above"],
];

interface Picking {
  title: string;
  only?: (blank: JsonObject) => boolean;
  change: (blank: JsonObject) => edits.Change;
}

/** Everything that adds, moves or removes the selected row. */
export function RowTools({ editor }: { editor: Editor }) {
  const { draft, edit } = editor;
  const row = editor.row.value;
  const { childList, position } = row;
  const [picking, setPicking] = useState<Picking>();

  function add(point: edits.InsertionPoint): void {
    if (row.id === "maps") edit(addMap(draft.world));
    else if (!holdsOnlyNodes(point.childList)) edit(edits.addRow(editor.takenIds, point));
    else setPicking({ title: "Add a node", change: (blank) => edits.addRow(editor.takenIds, point, blank) });
  }
  const wrap = () =>
    setPicking({
      title: "Wrap it in",
      only: (blank) => childKeyOf(blank) !== undefined,
      change: (blank) => wrapRow(draft.world, row, blank),
    });

  return (
    <div class="row-tools">
      {row.parent && (
        <div class="buttons">
          {position?.childList.isNamed === false &&
            NUDGES.map(([direction, label]) => {
              const change = edits.nudgeRow(row, direction);
              return (
                <Button
                  key={label}
                  repeats
                  icon={direction}
                  label={label}
                  disabled={!change}
                  onClick={() => edit(change)}
                />
              );
            })}
          {position && (
            <Button icon="copy" label="Duplicate" onClick={() => edit(edits.duplicateRow(editor.takenIds, row))} />
          )}
          <Button icon="trash" label="Remove" look="danger" onClick={() => edit(edits.removeRow(row))} />
        </div>
      )}
      <div class="buttons">
        {childList && (
          <Button icon="plus" onClick={() => add(edits.endOf(childList))}>
            Add {holdsOnlyNodes(childList) ? "a node inside" : nounOf(childList)}
          </Button>
        )}
        {isOneText(row) && (
          <Button icon="plus" onClick={() => edit(edits.addLineEntry(row))}>
            Add entry
          </Button>
        )}
        {position && holdsOnlyNodes(position.childList) && (
          <Button icon="plus" onClick={() => add({ childList: position.childList, index: position.index + 1 })}>
            Add a node after
          </Button>
        )}
        {isA("Node", row.schema) && <Button onClick={wrap}>Wrap</Button>}
      </div>
      <div class="buttons">
        {hooksOf(row).map(([key, schema]) => {
          const at = [...row.keys, key];
          const change: edits.Change = { edits: [{ type: "set", at, value: blankOf(schema) }], select: at };
          return (
            valueAt(row.value, [key]) === undefined && (
              <Button key={key} icon="plus" look="chip" label={`Add ${key}`} onClick={() => edit(change)}>
                {key}
              </Button>
            )
          );
        })}
      </div>
      {picking && (
        <NodePicker
          {...picking}
          onPick={(blank) => {
            attempt(() => draft.change(picking.change(blank)));
            setPicking(undefined);
          }}
          onClose={() => setPicking(undefined)}
        />
      )}
    </div>
  );
}
