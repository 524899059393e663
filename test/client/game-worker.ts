import { TownsfolkClient } from "../../src/client/index.ts";
import { shop } from "./shop.ts";

/** A game's own Worker: it makes a scene, startles Mara over a socket, and answers with the event that followed. */
export default {
  async fetch(_request, env) {
    const scene = new TownsfolkClient({ url: env.URL, token: env.KEY }).scene("shop");
    await scene.put(shop());
    const live = scene.live();
    const event = new Promise((resolve) => live.on("event", resolve));
    await live.ready;
    await live.send({ type: "offer", agent: "mara", body: { kind: "Commotion" } });
    const answer = Response.json({ event: await event, position: live.positionOf("mara") });
    live.close();
    return answer;
  },
};
