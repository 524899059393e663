import { useMemo } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import type { Problem } from "../../schemas/views.ts";
import { differences } from "../diff/differences.ts";
import { pathOf } from "../text/data.ts";
import { inline } from "../text/print.ts";
import { readText } from "../text/read-back.ts";
import { Prose } from "../ui/prose.tsx";
import { count } from "../ui/words.ts";
import type { AcceptedDryRun } from "./editor.ts";
import { namesOf } from "./references.ts";
import { nameNow } from "./renamed.ts";

const MAX_CHANGES = 1_000;
const MAX_AGENTS = 30;
const MAX_EXCERPT = 300;

/** What agents hold under a name of the world, and so lose along with that name. */
const HELD = [
  ["needs", "level of the need"],
  ["kinds", "cooldowns and count of the kind"],
] as const;

export function excerpt(value: Json): string {
  const text = inline(value);
  return text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text;
}

function lossesBetween(before: Json, after: Json): string[] {
  return HELD.flatMap(([namespace, held]) => {
    const gone = namesOf(before, namespace).filter((name) => nameNow(after, namespace, name) === undefined);
    return gone.map((name) => `Every agent's ${held} \`${name}\` will be lost.`);
  });
}

/** What applying a world would do. */
export function Review({ dryRun: { over, text, result } }: { dryRun: AcceptedDryRun }) {
  const [changes, losses] = useMemo(() => {
    const [before, after] = [readText(over.text), readText(text)];
    return [differences(before, after), lossesBetween(before, after)] as const;
  }, [over, text]);
  const { restarted, dropped, warnings } = result;
  const more = restarted.length > MAX_AGENTS ? "…" : ".";
  return (
    <>
      <h3>{changes.length > 0 ? count(changes.length, "change") : "Only comments or layout differ"}</h3>
      <ul class="changes">
        {changes.slice(0, MAX_CHANGES).map(({ keys, before, after }, index) => (
          <li key={index}>
            <code>{pathOf(keys)}</code> {before === undefined && after === undefined && "is in another order"}
            {before !== undefined && <del>{excerpt(before)}</del>} {after !== undefined && <ins>{excerpt(after)}</ins>}
          </li>
        ))}
        {changes.length > MAX_CHANGES && <li>and {count(changes.length - MAX_CHANGES, "more change")}</li>}
      </ul>
      <Problems title="This would be dropped" tone="error" problems={dropped} />
      {losses.map((loss) => (
        <p key={loss} class="diagnostic warning">
          <Prose text={loss} />
        </p>
      ))}
      <p>
        {dropped.length + losses.length > 0 ? "Apart from that, the" : "The"} time is kept, and so are every agent's
        place, blackboard, needs and cooldowns.{" "}
        {restarted.length === 0
          ? "Nobody's step starts again."
          : `The present step starts again for ${count(restarted.length, "agent")}: ${restarted.slice(0, MAX_AGENTS).join(", ")}${more}`}
      </p>
      <Problems title={count(warnings.length, "warning")} tone="warning" problems={warnings} />
    </>
  );
}

export const Problems = ({ title, tone, problems }: { title: string; tone: string; problems: Problem[] }) =>
  problems.length > 0 && (
    <>
      <h3>{title}</h3>
      {problems.map(({ path, message }) => (
        <p key={`${path} ${message}`} class={`diagnostic ${tone}`}>
          <code>{path}</code> <Prose text={message} />
        </p>
      ))}
    </>
  );
