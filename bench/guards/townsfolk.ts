import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { type ActionName, GUARDS, noStarts, SECONDS, SHOTS, type Squad } from "./work.ts";

const act = (play: ActionName) => ({ play, for: SECONDS[play] });

/** `situation` is the expression that the guards read theirs from. */
export function guardsWorld(situation: "situation" | "shared.situation") {
  const fight = {
    when: `${situation} == 'enemy'`,
    fallback: [
      [{ check: "shots == 0" }, act("reload"), { set: { shots: SHOTS } }],
      [act("chase"), act("shoot"), { set: { shots: "shots - 1" } }, act("recover")],
    ],
  };
  const search = { when: `${situation} == 'suspicious'`, ...act("search") };
  const patrol = [act("walk"), act("watch")];
  return {
    blackboard: { situation: "calm", shots: SHOTS },
    shared: { situation: "calm" },
    behaviours: { guard: { priority: 1, steps: [{ forever: { select: [fight, search, patrol] } }] } },
    archetypes: { guard: { behaviours: ["guard"] } },
    agents: [{ id: "guard", archetype: "guard", count: GUARDS }],
  };
}

/** The whole engine: checked commands in, and every event out to a listener. A batch may leave out the `views`. */
export function townsfolk({ views = false } = {}): Squad {
  const starts = noStarts();
  const scene = Scene.create(loadWorld(guardsWorld("situation")), {
    listener(event) {
      if (event.type === "action.started") starts[event.name as ActionName]++;
    },
  });
  const ids = scene.world.agents.map(({ id }) => id);
  return {
    starts,
    tell: (guard, situation) =>
      void scene.apply({ type: "patchAgent", agent: ids[guard] as string, body: { blackboard: { situation } } }, views),
    tick: () => void scene.advanceTo(scene.tick + 1),
  };
}
