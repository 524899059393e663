import { isWithin } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { type Body, bySerial, Entity } from "./body.ts";

const NOBODY: readonly Body[] = [];
const CELL = 16;
/** A shorter list is quicker to scan than to look up by place. */
const MIN_INDEXED = 24;

/** `list` and `cells` are made when they are asked for, so that a run of changes costs one sort. */
interface Group {
  readonly members: Set<Body>;
  list?: Body[];
  /** Null if a member may be on the move. */
  cells?: SpatialHash<Entity> | null;
}

const isStill = (body: Body): body is Entity => body instanceof Entity && body.state.carriedBy === null;

/** The bodies that have each tag. A body that is moved or picked up must be removed and added again. */
export class TagIndex {
  private readonly groups = new Map<string, Group>();

  /** In the order in which they were made. */
  bodies(tag: string): readonly Body[] {
    const group = this.groups.get(tag);
    if (!group) return NOBODY;
    group.list ??= [...group.members].sort(bySerial);
    return group.list;
  }

  /** Whether `near` can answer for a tag. */
  isIndexedByPlace(tag: string): boolean {
    const group = this.groups.get(tag);
    if (!group || group.members.size < MIN_INDEXED) return false;
    if (group.cells === undefined) {
      const bodies = this.bodies(tag);
      group.cells = bodies.every(isStill) ? new SpatialHash(CELL) : null;
      if (group.cells) for (const entity of bodies as Entity[]) group.cells.add(entity, entity.at);
    }
    return group.cells !== null;
  }

  /** The tagged bodies within `reach` of a point, in the order in which they were made. */
  near(tag: string, at: Position, reach: number): Body[] {
    const cells = this.groups.get(tag)?.cells?.near(at, reach) ?? [];
    const near: Body[] = [];
    for (const cell of cells) for (const entity of cell) if (isWithin(at, entity.at, reach)) near.push(entity);
    return near.sort(bySerial);
  }

  add(body: Body, tags: readonly string[]): void {
    for (const tag of tags) this.groups.set(tag, { members: (this.groups.get(tag)?.members ?? new Set()).add(body) });
  }

  remove(body: Body, tags: readonly string[]): void {
    for (const tag of tags) {
      const members = this.groups.get(tag)?.members;
      members?.delete(body);
      if (members?.size) this.groups.set(tag, { members });
      else this.groups.delete(tag);
    }
  }
}
