import type { AnyCommand } from "../../schemas/commands.ts";
import type { StoredRelation } from "../../schemas/relations.ts";
import { equal, isEmpty } from "../../src/core/value.ts";
import { renamesIn } from "../../src/model/renames.ts";
import type { World } from "../../src/model/world.ts";
import type { Scene } from "../../src/scene/scene.ts";
import type { RelationArchive } from "../storage/relation-archive.ts";

/** A save or a traveller may bring very many subjects, whose relations are copied a batch at a time. */
const SUBJECTS_PER_COMMAND = 2_000;

/**
 * Loads the relations about those who have come, and unloads those about whoever has gone. `apply` journals its command,
 * so a replay never reads the archive.
 */
export function swapRelations(scene: Scene, archive: RelationArchive, apply: (command: AnyCommand) => unknown): void {
  const { present, absent } = scene.takeMoves();
  for (const subject of isEmpty(scene.world.definition.relations) ? [] : present) {
    const relations = archive.take(subject);
    if (relations.length > 0) apply({ type: "loadRelations", subject, relations });
  }
  for (let i = 0; i < absent.length; i += SUBJECTS_PER_COMMAND) {
    const unloaded = apply({ type: "unloadRelations", subjects: absent.slice(i, i + SUBJECTS_PER_COMMAND) });
    for (const [subject, relations] of unloaded as Map<string, StoredRelation[]>) archive.add(subject, relations);
  }
}

/**
 * Stored relations keep their old keys, and are renamed as they are read. So before an update changes the world's
 * `renamed`, those that still depend on it are rewritten.
 */
export function keepRenames(
  { definition: before }: World,
  { definition: after }: World,
  archive: RelationArchive,
): void {
  if (!before.renamed?.keys || equal(before.renamed.keys, after.renamed?.keys ?? {})) return;
  const renames = renamesIn(before).relations;
  const isOutdated = ([, , values]: StoredRelation) => Object.keys(values).some((key) => renames.of(key) !== key);
  const subjects: string[] = [];
  for (const [subject, relations] of archive.read()) if (relations.some(isOutdated)) subjects.push(subject);
  for (const subject of subjects) {
    const stored = archive.take(subject);
    archive.add(
      subject,
      stored.map(([agent, serial, values]) => [agent, serial, renames.record(values)]),
    );
  }
}
