import type { Offer } from "../../schemas/interrupts.ts";
import type { EntityView, Point } from "../../src/client/index.ts";
import type { SceneModel } from "../scene-model.ts";
import { announce } from "../ui/notices.tsx";
import { count, sentence } from "../ui/words.ts";

const SOURCE = "inspector";
/** The distance in tiles from a click within which agents get the offer. */
const OFFER_RADIUS = 6;

/** A player is the source too, so that a handler can `ask` it and read its relations. */
const aimedAt = ({ id, marks, player }: EntityView) =>
  marks?.length ? { marks: id } : { target: id, ...(player && { source: id }) };

/**
 * Most handlers walk to their target, so the offer is given one: the entity that offers this kind, else a player, else
 * the agent's own position.
 */
export function offerTo(model: SceneModel, agent: string, offer: Offer): Promise<unknown> {
  const map = model.agent(agent)?.map;
  // Those on the agent's own map come first.
  const entities = model.entities.toSorted((a, b) => Number(b.map === map) - Number(a.map === map));
  const home = entities.find((entity) => [entity.interestSpot?.kind, entity.servicePoint?.kind].includes(offer.kind));
  const target = home ?? entities.find(({ player }) => player);
  const aim = target ? aimedAt(target) : { target: model.agent(agent)?.at };
  return model.act(async () => {
    const result = await model.api.agent(agent).offer({ ...offer, source: SOURCE, ...aim });
    if (result.accepted) announce("good", `${agent} accepted ${offer.kind}.`);
    else announce("warn", `${agent} declined ${offer.kind} (${result.reason}): ${sentence(result.message)}`);
  });
}

/** Asks those near a place on the map that is shown. */
export function offerAround(model: SceneModel, place: Point | EntityView, offer: Offer): Promise<unknown> {
  const map = model.floors.shown.value?.name;
  const [at, aim] = Array.isArray(place) ? [place, { target: place }] : [place.at, aimedAt(place)];
  return model.act(async () => {
    const results = await model.api.offerNear({ ...offer, source: SOURCE, ...aim }, { at, map, radius: OFFER_RADIUS });
    const accepted = results.filter((result) => result.accepted).length;
    const news = `${accepted} of ${count(results.length, "agent")} within ${OFFER_RADIUS} tiles accepted ${offer.kind}.`;
    announce(accepted > 0 ? "good" : "warn", news);
  });
}
