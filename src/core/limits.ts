/** Every bound in the engine. docs/limits.md explains each one. */
export const LIMITS = {
  agents: 20_000,
  entities: 20_000,
  /** Tree nodes in a world, once `use` and `each` are put in. */
  nodes: 50_000,
  /** Nodes inside one another, through `use` and sockets too. */
  treeDepth: 64,
  /** Lists and objects inside one another in a document. */
  documentDepth: 160,
  /** Lists and objects in a JSON document: an empty one takes twenty times its text in memory. */
  jsonCollections: 1_000_000,
  /** Words, marks and gaps in a YAML document, whose syntax tree must fit in a Worker. */
  yamlTokens: 300_000,
  yamlAliases: 10_000,
  /** What the aliases of one YAML document stand for, in about the characters of its JSON. */
  yamlExpansion: 8_000_000,
  nameLength: 128,
  expressionLength: 2_000,
  expressionDepth: 100,
  /** One blackboard value or piece of data, in about the characters of its JSON. */
  valueSize: 65_536,
  valueDepth: 32,
  /** Keys on one entity's blackboard. */
  entityKeys: 256,
  /** Sockets filled in one agent. */
  sockets: 64,
  /** Signals waiting for one agent, and noises waiting for the scene. */
  inbox: 256,
  /** What one agent perceives and remembers at once. */
  percepts: 128,
  /** Ended interrupts whose cooldowns one agent remembers. */
  endings: 1_024,
  /** Customers in one service point's queue. */
  queue: 1_024,
  /** Times that arguments are put into one expression, and parts in all of a world's expressions. */
  substitutions: 1_000,
  terms: 1_000_000,
  /** Node starts and candidates looked at in one agent's update. */
  updateSteps: 100_000,
  /** States that the planner expands for one plan. */
  planSteps: 10_000,
  /** Mappings in one plan. */
  planLength: 500,
  /** Cells along either side of a map. */
  mapSide: 1_024,
  /** How far from the origin a place may be. */
  coordinate: 1e9,
  history: 2_000,
  eventsKept: 2_000,
  /** Errors reported for one document. */
  problems: 200,
} as const;
