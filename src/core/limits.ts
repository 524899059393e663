/** Every bound in the engine. docs/limits.md explains each one. */
export const LIMITS = {
  agents: 20_000,
  entities: 20_000,
  /** Entries in each of a world's sections: archetypes, jobs, needs, behaviours, mappings, reactions and kinds. */
  definitions: 1_024,
  /** On one archetype or entity. */
  tags: 64,
  /** Of one job. */
  shifts: 64,
  scheduleEntries: 64,
  /** Weekdays, and seasons. */
  calendar: 32,
  /** What all archetypes take from those that they extend, in characters of JSON. */
  inherited: 8_000_000,
  /** Marks, or slots, of one entity. */
  marks: 1_024,
  /** Children of one `all`, `any` or `race`. */
  sideBySide: 256,
  /** Interest spots that one agent is at. Any more are ignored. */
  visits: 64,
  /** Tree nodes in a world, once `use` and `each` are put in. */
  nodes: 50_000,
  /** Nodes inside one another, through `use` and sockets too. */
  treeDepth: 64,
  /** Lists and objects inside one another in a document. */
  documentDepth: 160,
  /** Lists and objects in a JSON document: an empty one takes twenty times its text in memory. */
  jsonCollections: 1_000_000,
  /** Tokens in a YAML document, whose syntax tree must fit in a Worker's memory. */
  yamlTokens: 300_000,
  includedFiles: 256,
  yamlAliases: 10_000,
  /** What the aliases of one YAML document stand for, in about the characters of its JSON. */
  yamlExpansion: 8_000_000,
  nameLength: 128,
  expressionLength: 2_000,
  expressionDepth: 100,
  /** One blackboard value or piece of data, in about the characters of its JSON. */
  valueSize: 65_536,
  valueDepth: 32,
  /** Keys on the agents' blackboard, and those keys times the agents in a scene. */
  keys: 1_024,
  keySlots: 2_000_000,
  /** All the values on a scene's blackboards, beyond their defaults, measured like `valueSize`. */
  storedValues: 12_000_000,
  /** Characters in a checkpoint or a save. */
  stateSize: 32_000_000,
  /** Ids of the bodies that have left for other scenes, which a loaded save must not bring back. */
  departed: 20_000,
  /** Keys on one entity's blackboard. */
  entityKeys: 256,
  /** Sockets filled in one agent. */
  sockets: 64,
  /** Signals waiting for one agent, and noises waiting for the scene. */
  inbox: 256,
  /** The commands of one batch. */
  batchCommands: 1_000,
  /** What one agent perceives and remembers at once. */
  percepts: 128,
  /** Facts that one agent knows, and fewer in a scene whose agents would together know over `sceneBeliefs`. */
  beliefs: 64,
  sceneBeliefs: 200_000,
  /** Different facts that a scene's agents know, and the size of one's `data`. */
  facts: 4_096,
  factData: 1_024,
  relationKeys: 64,
  /** All the relations that are in memory, measured like `valueSize`. */
  relationsSize: 20_000_000,
  /** Entries in a line, texts in an entry, choices in a question, and lines in a talk. */
  texts: 64,
  textLength: 2_000,
  /** Ended interrupts whose cooldowns one agent remembers. */
  endings: 1_024,
  /** Customers in one service point's queue. */
  queue: 1_024,
  /** Times that arguments are put into one expression, and parts in all of a world's expressions. */
  substitutions: 1_000,
  terms: 1_000_000,
  /** Node starts and candidates looked at in one agent's update. */
  updateSteps: 100_000,
  /** Once the heavy updates of one tick have done this much work, the remaining agents do a little each and go on later. */
  tickWork: 10_000_000,
  /** Like `tickWork`, for all of a tick's path searches, in units of a few microseconds. */
  tickMapWork: 1_000_000,
  /** Agents and players that an agent sees in a crowd: players, and then the nearest. */
  figures: 256,
  /** States that the planner expands for one plan. */
  planSteps: 10_000,
  /** Work on the plans for all the roots of one drive, paths included. */
  planWork: 4_000_000,
  /** Mappings in one plan. */
  planLength: 500,
  maps: 1_024,
  portals: 4_096,
  /** Pairs of portals that one search for a way weighs. Past this it does without portals. */
  portalPairs: 250_000,
  /** Cells along either side of a map. */
  mapSide: 1_024,
  /** Cells in all of a world's maps. Copies of one map count once. */
  mapCells: 2_097_152,
  /** Keys in one map's `terrain`. */
  terrainKinds: 64,
  /** Triangles in one level, with every instance counted. */
  levelTriangles: 1_000_000,
  /** In metres: a level's longer side, its ground in square metres, its height, and how far it is from the origin. */
  levelSide: 1_000,
  levelArea: 250_000,
  levelHeight: 200,
  levelOffset: 10_000,
  /** What levels bake to: walkable polygons in all of a world's, and the triangles that block sight in each. */
  meshPolygons: 50_000,
  sightTriangles: 100_000,
  /** In metres: how far a place may be from the surface that it snaps to. */
  snap: 5,
  /** Cells along one path. A longer path is refused, since each walker keeps its own in memory. */
  pathCells: 16_384,
  /** How far from the origin a place may be. */
  coordinate: 1e9,
  history: 2_000,
  eventsKept: 2_000,
  /** Fewer are kept if their data and paths would pass this many characters. */
  eventsSize: 12_000_000,
  /** Errors reported for one document. */
  problems: 200,
} as const;
