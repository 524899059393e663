import type { AnyCommand } from "../../schemas/commands.ts";
import type { StoredRelation } from "../../schemas/relations.ts";
import { isEmpty } from "../../src/core/value.ts";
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
