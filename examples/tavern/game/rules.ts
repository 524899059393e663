// What the page and the game's server must agree on.

export const SCENE = "village";

/** How near, in tiles, a player must be to talk to someone or to take something. */
export const ARMS_LENGTH = 2.5;

export const NAME_RULE = "A name starts with a letter, and has up to 20 characters.";

/** A name is also its player's id. Every id in the world starts in lower case, so none can be taken. */
export const isName = (name: string): boolean => /^(?![a-z])\p{L}[^\p{C}]{0,19}$/u.test(name);

export const tidyName = (typed: string): string =>
  typed
    .normalize()
    .trim()
    .replace(/\s+/g, " ")
    .replaceAll("'", "’")
    .replace(/^./u, (first) => first.toUpperCase());

/** Why the player cannot do something, in words meant for the player. No other error is ever shown. */
export class CannotDo extends Error {}
