import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import { Editable } from "../past/editable.tsx";
import { DATA } from "../text/notation.ts";
import { inline } from "../text/print.ts";
import { Section } from "../ui/section.tsx";
import { ValueBox } from "../ui/value-box.tsx";

interface Props {
  title: string;
  aside?: ComponentChildren;
  values: Record<string, Json>;
  write: (change: Record<string, Json>) => Promise<unknown>;
}

export function Blackboard({ title, aside, values, write }: Props) {
  const prefix = useId();
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      <Editable class="blackboard">
        {entries.map(([key, value], index) => (
          <div key={key}>
            <label for={`${prefix}-${index}`}>{key}</label>
            {/* The engine alone writes what it knows of interrupts. */}
            {key.startsWith("interrupt.") ? (
              <input id={`${prefix}-${index}`} value={inline(value)} readOnly />
            ) : (
              <ValueBox
                id={`${prefix}-${index}`}
                value={value}
                notation={DATA}
                onCommit={(typed) => write({ [key]: typed ?? null })}
              />
            )}
          </div>
        ))}
      </Editable>
    </Section>
  );
}
