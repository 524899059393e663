import { type Body, bySerial, Entity } from "./body.ts";
import { BodyGrid } from "./body-grid.ts";
import type { Stage } from "./stage.ts";

const NOBODY: readonly Body[] = [];
/** A shorter list is quicker to scan than to look up by place. */
const MIN_INDEXED = 24;

/** `list` and `grid` are made when they are first asked for. */
interface Group {
  readonly members: Set<Body>;
  list: Body[] | undefined;
  grid: BodyGrid | undefined;
}

const isStill = (body: Body): boolean => body instanceof Entity && body.state.carriedBy === null;

/** The bodies that have each tag. An entity that is moved or picked up must be removed and added again. */
export class TagIndex {
  private readonly groups = new Map<string, Group>();

  constructor(private readonly stage: Stage) {}

  /** In the order in which they were made. */
  bodies(tag: string): readonly Body[] {
    const group = this.groups.get(tag);
    if (!group) return NOBODY;
    group.list ??= [...group.members].sort(bySerial);
    return group.list;
  }

  count(tag: string): number {
    return this.groups.get(tag)?.members.size ?? 0;
  }

  /** Whether all that have a tag are entities on the ground. */
  areStill(tag: string): boolean {
    return this.bodies(tag).every(isStill);
  }

  /** A tag's bodies by place, if they are many. */
  grid(tag: string): BodyGrid | undefined {
    const group = this.groups.get(tag);
    if (!group || group.members.size < MIN_INDEXED) return undefined;
    if (!group.grid) {
      group.grid = new BodyGrid(this.stage);
      for (const body of group.members) group.grid.place(body);
    }
    return group.grid;
  }

  add(body: Body, tags: readonly string[]): void {
    for (const tag of tags) {
      const group = this.groups.get(tag) ?? { members: new Set(), list: undefined, grid: undefined };
      this.groups.set(tag, group);
      group.members.add(body);
      group.list = undefined;
      group.grid?.place(body);
    }
  }

  remove(body: Body, tags: readonly string[]): void {
    for (const tag of tags) {
      const group = this.groups.get(tag);
      if (!group) continue;
      group.members.delete(body);
      group.list = undefined;
      group.grid?.remove(body);
      if (group.members.size === 0) this.groups.delete(tag);
    }
  }

  /** An agent has been put elsewhere, or has set off. */
  moved(agent: Body): void {
    if (!agent.gone) for (const tag of agent.tags) this.groups.get(tag)?.grid?.place(agent);
  }
}
