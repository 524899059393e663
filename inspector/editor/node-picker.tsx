import type { JsonObject } from "../../schemas/common.ts";
import { NODE_KINDS, type NodeFamily } from "../../schemas/node-kinds.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Prose } from "../ui/prose.tsx";
import { NODE_KEYS } from "./schema.ts";

const HEADINGS: [NodeFamily, string][] = [
  ["action", "Actions"],
  ["composite", "Composites"],
  ["decorator", "Decorators and subtrees"],
  ["instant", "Instant nodes"],
];

const KINDS = Object.entries(NODE_KINDS);

interface Props {
  title: string;
  /** Filters the kinds that are offered. */
  only?: (blank: JsonObject) => boolean;
  onPick: (blank: JsonObject) => void;
  onClose: () => void;
}

export const NodePicker = ({ title, only = () => true, onPick, onClose }: Props) => (
  <Dialog title={title} onClose={onClose}>
    <div class="picker">
      {HEADINGS.map(([family, heading]) => {
        const kinds = KINDS.filter(([, kind]) => kind.family === family && only(kind.blank));
        return (
          kinds.length > 0 && (
            <section key={family}>
              <h3>{heading}</h3>
              {kinds.map(([name, { blank }]) => (
                <button key={name} type="button" onClick={() => onPick(blank)}>
                  <b class={family}>{name}</b>{" "}
                  <span>
                    <Prose text={NODE_KEYS[name]?.description ?? ""} />
                  </span>
                </button>
              ))}
            </section>
          )
        );
      })}
    </div>
  </Dialog>
);
