import type { ComponentChildren } from "preact";
import { entriesOf, freshName, listOf, valueAt } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/notices.tsx";
import { Hint } from "../ui/prose.tsx";
import { singular, titled } from "../ui/words.ts";
import { keyAsWritten } from "./as-written.ts";
import { Control, Field, type FieldProps, write } from "./field.tsx";
import { NameBox } from "./name-box.tsx";
import { blankOf, hasMembers, itemOf, memberOf, narrowed, type Schema } from "./schema.ts";

/** A field or a group of fields for each of the given properties of the object at `keys`. */
export function Fields({
  editor,
  keys,
  properties,
}: Pick<FieldProps, "editor" | "keys"> & { properties: [string, Schema][] }) {
  const object = valueAt(editor.draft.world, keys);
  return (
    <>
      {properties.map(([key, schema]) => (
        <AnyField
          key={key}
          editor={editor}
          keys={[...keys, keyAsWritten(object, key)]}
          schema={schema}
          label={titled(key)}
        />
      ))}
    </>
  );
}

function AnyField(props: FieldProps) {
  const value = valueAt(props.editor.draft.world, props.keys);
  // Where one object or a list of them will do, the list's form can show both, and can add a second.
  const list = props.schema.anyOf?.find((option) => hasMembers(itemOf(option)));
  if (list) return <ListGroup {...props} schema={{ ...list, description: props.schema.description }} />;
  const schema = hasMembers(props.schema) ? narrowed(props.schema, value) : props.schema;
  if (schema.properties) return <ObjectGroup {...props} schema={schema} />;
  if (memberOf(schema)) return <NamedGroup {...props} schema={schema} />;
  if (hasMembers(itemOf(schema))) return <ListGroup {...props} schema={schema} />;
  return <Field {...props} schema={schema} />;
}

function Group(props: FieldProps & { onAdd?: () => void; onRemove?: () => void; children: ComponentChildren }) {
  const { label, schema, onAdd, onRemove } = props;
  return (
    <fieldset class="group" aria-label={label}>
      <header>
        <h4>{label}</h4>
        {onAdd && <Button repeats icon="plus" label={`Add to ${label}`} look="quiet" onClick={() => attempt(onAdd)} />}
        {onRemove && <Button icon="close" label={`Remove ${label}`} look="quiet" onClick={() => attempt(onRemove)} />}
      </header>
      <Hint text={schema.description} />
      {props.children}
    </fieldset>
  );
}

function ObjectGroup(props: FieldProps) {
  const { editor, keys, schema } = props;
  const isThere = valueAt(editor.draft.world, keys) !== undefined;
  return (
    <Group
      {...props}
      onAdd={isThere ? undefined : () => write(props, blankOf(schema))}
      onRemove={isThere ? () => write(props, undefined) : undefined}
    >
      {isThere && <Fields editor={editor} keys={keys} properties={Object.entries(schema.properties ?? {})} />}
    </Group>
  );
}

function ListGroup(props: FieldProps) {
  const { editor, keys, label } = props;
  const item = itemOf(props.schema) as Schema;
  const value = valueAt(editor.draft.world, keys);
  const items = listOf(value);
  const add = () =>
    editor.draft.change({ edits: [{ type: "insert", at: [...keys, items.length], value: blankOf(item) }] });
  return (
    <Group {...props} onAdd={add}>
      {items.map((_, index) => (
        <AnyField
          key={index}
          editor={editor}
          keys={Array.isArray(value) ? [...keys, index] : keys}
          schema={item}
          label={`${singular(label)} ${index + 1}`}
        />
      ))}
    </Group>
  );
}

function NamedGroup(props: FieldProps) {
  const { editor } = props;
  const member = memberOf(props.schema) as Schema;
  const names = entriesOf(valueAt(editor.draft.world, props.keys)).map(([name]) => name);
  const add = () => write({ editor, keys: [...props.keys, freshName("key", names)] }, blankOf(member));
  return (
    <Group {...props} onAdd={add}>
      {names.map((name, index) => {
        const inner = { editor, keys: [...props.keys, name], schema: member, label: name };
        return (
          <div key={index} class="pair">
            <NameBox editor={editor} keys={inner.keys} />
            {hasMembers(member) ? <AnyField {...inner} /> : <Control {...inner} />}
            <Button
              icon="close"
              label={`Remove ${name}`}
              look="quiet"
              onClick={() => attempt(() => write(inner, undefined))}
            />
          </div>
        );
      })}
    </Group>
  );
}
