import type { DrawnEntity } from "./contents.ts";

/** The entities of one map, with `leadsTo` on both ends of each portal that can be passed from that end. */
export function entitiesOn(map: string | undefined, entities: DrawnEntity[]): DrawnEntity[] {
  const ends = portalEnds(entities);
  return entities
    .filter((entity) => entity.map === map)
    .map((entity) => (ends.has(entity.id) ? { ...entity, leadsTo: ends.get(entity.id) } : entity));
}

/** By the id of each entity that is a way into a portal: the entities at which it comes out. */
export function portalEnds(entities: DrawnEntity[]): Map<string, DrawnEntity[]> {
  const ends = new Map<string, DrawnEntity[]>();
  const portals = entities.filter(({ portal }) => portal);
  const byId = new Map(portals.length > 0 ? entities.map((entity) => [entity.id, entity]) : []);
  const join = (from: DrawnEntity, to: DrawnEntity) => ends.set(from.id, [...new Set(ends.get(from.id)).add(to)]);
  for (const entity of portals) {
    const other = byId.get(entity.portal?.to ?? "");
    if (other) join(entity, other);
    if (other && !entity.portal?.oneWay) join(other, entity);
  }
  return ends;
}
