import { objects, TILESET_BODY, tiledMap, tiles } from "../space/tiled-files.ts";

const layers = [tiles("ground", [".#.", "..."]), objects("places", [{ template: "../parts/well.tx", x: 40, y: 8 }])];

/** A world whose map is in one folder, and its tileset and template in another. Only they say where the wall and well are. */
export const MAPPED = {
  "town/world.yaml": `map: { tiled: maps/village.tmj }
archetypes: { walker: { behaviours: [fetch] } }
behaviours: { fetch: { priority: 1, steps: [{ goTo: well, play: draw, for: 100 }] } }
agents: [{ id: bo, archetype: walker, at: [0.5, 0.5] }]
`,
  "town/maps/village.tmj": tiledMap(3, 2, layers, { tilesets: [{ firstgid: 1, source: "..\\parts\\town tiles.tsx" }] }),
  "town/parts/town tiles.tsx": `<tileset name="town" tilewidth="16" tileheight="16">${TILESET_BODY}</tileset>`,
  "town/parts/well.tx": '<template><object name="well"><point/></object></template>',
};

export const ROUND_THE_WALL = [
  [0.5, 0.5],
  [0.5, 1.5],
  [1.5, 1.5],
  [2.5, 1.5],
  [2.5, 0.5],
];
