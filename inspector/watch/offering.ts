import type { Offer } from "../../schemas/interrupts.ts";
import type { EntityView, Point } from "../../src/client/index.ts";
import { announce } from "../ui/notices.tsx";
import { count, sentence } from "../ui/words.ts";
import type { Visit } from "../visit.ts";

const SOURCE = "inspector";
/** Tiles around a click on the ground in which agents are asked. */
const EARSHOT = 6;

const aimedAt = ({ id, marks }: EntityView) => (marks?.length ? { marks: id } : { target: id });

/** Most handlers go to their target, so it is given one: the entity that offers this kind, else a player, else the spot. */
export function offerTo(visit: Visit, agent: string, offer: Offer): Promise<unknown> {
  const { entities } = visit;
  const home = entities.find((entity) => [entity.interestSpot?.kind, entity.servicePoint?.kind].includes(offer.kind));
  const target = home ?? entities.find(({ player }) => player);
  const aim = target ? aimedAt(target) : { target: visit.agent(agent)?.at };
  return visit.act(async () => {
    const result = await visit.handle.agent(agent).offer({ ...offer, ...aim, source: SOURCE });
    if (result.accepted) announce("good", `${agent} accepted ${offer.kind}.`);
    else announce("warn", `${agent} declined ${offer.kind} (${result.reason}): ${sentence(result.message)}`);
  });
}

export function offerAround(visit: Visit, place: Point | EntityView, offer: Offer): Promise<unknown> {
  const [at, aim] = Array.isArray(place) ? [place, { target: place }] : [place.at, aimedAt(place)];
  return visit.act(async () => {
    const results = await visit.handle.offerNear({ ...offer, ...aim, source: SOURCE }, { at, radius: EARSHOT });
    const accepted = results.filter((result) => result.accepted).length;
    const news = `${accepted} of ${count(results.length, "agent")} within ${EARSHOT} tiles accepted ${offer.kind}.`;
    announce(accepted > 0 ? "good" : "warn", news);
  });
}
