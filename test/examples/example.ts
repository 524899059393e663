import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { extensions } from "../../examples/index.ts";
import { sceneOf } from "../engine/scene-of.ts";

export const textOf = (name) => readFileSync(new URL(`../../examples/${name}/world.yaml`, import.meta.url), "utf8");

/** An example's scene, with only the agents that are named, if any are. */
export function example(name, ...cast) {
  const world = parse(textOf(name));
  const agents = world.agents.filter(({ id }) => cast.length === 0 || cast.includes(id));
  return sceneOf({ ...world, agents }, extensions);
}

/** Advances a tick at a time until something is so, and fails if a minute is not enough. */
export function playUntil(play, isSo) {
  for (let tick = 0; tick < 600; tick++) if (isSo(play.advance(0.1))) return play;
  throw new Error(`a minute passed without ${isSo}`);
}

export const isDoing = (agent, name) => (play) => play.agent(agent).action?.name === name;
