import type { WorldResult } from "../../schemas/http.ts";
import type { Problem, Warning } from "../../schemas/views.ts";
import type { Visit } from "./each-scene.ts";
import { describeFindings, findingsIn, type SourceFile } from "./findings.ts";
import { counted, table } from "./terminal.ts";

/** The outcome of pushing one world to many scenes. */
export interface Rollout {
  changed: { id: string; dropped: Problem[]; bundled?: true }[];
  unchanged: string[];
  refused: { id: string; message: string; errors: Problem[] }[];
  warnings: Warning[];
}

export function rolloutOf(visits: Visit<WorldResult>[]): Rollout {
  const results = visits.flatMap((visit) => ("result" in visit ? visit.result : []));
  const warnings = new Map(results.flatMap(({ warnings }) => warnings.map((each) => [each.code + each.path, each])));
  return {
    changed: results.filter(({ changed }) => changed).map(({ id, dropped, bundled }) => ({ id, dropped, bundled })),
    unchanged: results.filter(({ changed }) => !changed).map(({ id }) => id),
    refused: visits.flatMap(({ id, ...visit }) =>
      "error" in visit ? { id, message: visit.error.message, errors: visit.error.errors } : [],
    ),
    warnings: [...warnings.values()],
  };
}

export const STOPS_FOLLOWING = "After a push, such a scene ignores deploys until one bundles the very same text";

const described = ({ path, message }: Problem) => `${path}: ${message}`;

/** A dry run lists every scene that is on another world. A real one lists only those that need attention. */
export function describeRollout(world: SourceFile, rollout: Rollout, dryRun = false): string {
  const { changed, unchanged, refused, warnings } = rollout;
  const rows = [
    ...changed.flatMap(({ id, dropped }) => {
      if (dropped.length === 0) return dryRun ? [[id, "would change", ""]] : [];
      return dropped.map((loss) => [id, dryRun ? "would drop" : "dropped", described(loss)]);
    }),
    ...refused.map(({ id, message, errors }) => [id, "refused", errors.map(described).join("; ") || message]),
  ];
  const verdict = `${world.file} ${dryRun ? "would be" : "is"} applied to ${counted(changed.length, "scene")}`;
  const wouldLose = refused.some(({ errors }) => errors.length > 0);
  const bundled = changed.filter((scene) => scene.bundled).length;
  return [
    describeFindings(findingsIn(world, warnings)),
    rows.length > 0 ? `${table(rows)}\n` : "",
    `${verdict}; ${unchanged.length} had it already, and ${refused.length} refused it`,
    wouldLose ? "\nTo keep that data, list it under `renamed` in the world. To drop it, add --force" : "",
    bundled > 0 ? `\nThe Worker bundles a world for ${bundled} of them. ${STOPS_FOLLOWING}` : "",
  ].join("");
}
