// This file does not import zod, so that the inspector can use it cheaply.

/** An agent with its own Durable Object lives in a private scene, whose id is this prefix and the agent's id. */
export const OWN_MARK = "@";

/** The travel destination that means the agent's own Durable Object. */
export const OWN_OBJECT = "@own";

export const ownSceneOf = (agent: string) => OWN_MARK + agent;

/** The agent whose private scene this is. Undefined for an ordinary scene. */
export const ownerOf = (scene: string) => (scene.startsWith(OWN_MARK) ? scene.slice(OWN_MARK.length) : undefined);
