import { type Library, player } from "./squads.ts";

const players = new Map<string, ReturnType<typeof player>>();

/** `/LIBRARY/TICKS`. A Worker's clock stands still while it computes, so it is timed from outside. */
export default {
  fetch(request: Request): Response {
    const [, library, ticks] = new URL(request.url).pathname.split("/") as [string, Library, string];
    const play = players.get(library) ?? player(library);
    players.set(library, play);
    return Response.json(play(Number(ticks)));
  },
};
