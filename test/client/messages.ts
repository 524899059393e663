// Socket messages, with only what a test cares about spelled out.

const stamp = { epoch: "first", seq: 0, durableSeq: 0, tick: 0, t: 0, running: true };

export const snapshot = (parts = {}) => ({
  type: "snapshot",
  ...stamp,
  resumed: false,
  player: null,
  revision: "r1",
  scene: { id: "town", clock: { day: 0, time: "08:00", tick: 0.1, speed: 1 }, shared: {} },
  agents: [],
  entities: [],
  orders: [],
  events: [],
  ...parts,
});

export const frame = (parts = {}) => ({ type: "frame", ...stamp, ...parts });

export const agent = (id, parts = {}) => ({
  id,
  at: [0, 0],
  facing: 0,
  walk: null,
  levels: {},
  blackboard: {},
  ...parts,
});

export const entity = (id, parts = {}) => ({ id, at: [0, 0], facing: 0, blackboard: {}, ...parts });

export const order = (id, name = "speak") => ({ id, agent: "mara", name, with: {} });

/** Four tiles east, then three south, at a tile a second. */
export const WALK = {
  path: [
    [0, 0],
    [4, 0],
    [4, 3],
  ],
  speed: 1,
  departed: 0,
  arrives: 70,
};
