import { type Body, bySerial } from "./body.ts";

const NOBODY: readonly Body[] = [];

/** The bodies that have each tag. */
export class Tags {
  /** `list` is made when it is asked for, so that a run of changes costs one sort. */
  private readonly groups = new Map<string, { members: Set<Body>; list: Body[] | null }>();

  /** In the order in which they were made. */
  bodies(tag: string): readonly Body[] {
    const group = this.groups.get(tag);
    if (!group) return NOBODY;
    group.list ??= [...group.members].sort(bySerial);
    return group.list;
  }

  add(body: Body, tags: readonly string[]): void {
    for (const tag of tags)
      this.groups.set(tag, { members: (this.groups.get(tag)?.members ?? new Set()).add(body), list: null });
  }

  remove(body: Body, tags: readonly string[]): void {
    for (const tag of tags) {
      const group = this.groups.get(tag);
      if (!group?.members.delete(body)) continue;
      group.list = null;
      if (group.members.size === 0) this.groups.delete(tag);
    }
  }
}
