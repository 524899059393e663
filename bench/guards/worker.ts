import { type Contender, RUNNERS } from "./squads.ts";

const runners = new Map<string, (ticks: number) => unknown>();

/** `/LIBRARY/TICKS`. A Worker's clock stands still while it computes, so it is timed from outside. */
export default {
  fetch(request: Request): Response {
    const [, library, ticks] = new URL(request.url).pathname.split("/") as [string, Contender, string];
    const play = runners.get(library) ?? RUNNERS[library]();
    runners.set(library, play);
    return Response.json(play(Number(ticks)));
  },
};
