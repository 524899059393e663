import { act, jobOf, sceneOf, withAnn } from "./scene-of.ts";

export const stroll = { name: "stroll", goTo: [100, 0] };

/** Ann strolls east, or does `work`. She reacts to Wave and Shout for 2 s each, and `kind` adds to Wave. */
export function streetWorld({ work = [stroll], kind = {}, interrupts = {}, ...world } = {}) {
  return withAnn({
    interrupts: { ...interrupts, kinds: { Wave: kind, Shout: { tier: "urgent", weight: 1 }, Sneeze: {} } },
    jobs: { work: jobOf(...work) },
    reactions: [
      { on: "Wave", steps: [act("wave", 2)] },
      { on: "Shout", steps: [act("jump", 2)] },
    ],
    ...world,
  });
}

export const street = (changes = {}) => sceneOf(streetWorld(changes));

export const bo = { id: "bo", archetype: "person" };
