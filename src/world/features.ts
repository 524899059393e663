import { ACTIONS } from "../action/feature.ts";
import { OWN_SETTINGS } from "../archetype/feature.ts";
import { ASSIGNMENTS } from "../assign/feature.ts";
import { BEHAVIOURS } from "../behaviour/feature.ts";
import { BLACKBOARDS } from "../blackboard/feature.ts";
import { CLOCK } from "../clock/feature.ts";
import { ELECTIONS } from "../election/feature.ts";
import { FACTS } from "../facts/feature.ts";
import { INTERRUPTS } from "../interrupt/feature.ts";
import { JOBS } from "../job/feature.ts";
import { LISTS } from "../list/feature.ts";
import type { AnyFeature } from "../model/feature.ts";
import { Features } from "../model/features.ts";
import { SIGNALS } from "../model/signals.ts";
import { MOVEMENT } from "../movement/feature.ts";
import { NEEDS } from "../need/feature.ts";
import { OBJECTS } from "../objects/feature.ts";
import { PAUSES } from "../pause/feature.ts";
import { PLACES } from "../places/feature.ts";
import { PLANS } from "../plan/feature.ts";
import { POPULATION } from "../population/feature.ts";
import { RELATIONS } from "../relations/feature.ts";
import { RULES } from "../rule/feature.ts";
import { SCHEDULES } from "../schedule/feature.ts";
import { SENSES } from "../senses/feature.ts";
import { TALK } from "../talk/feature.ts";
import { TRAVEL } from "../travel/feature.ts";
import type { Language } from "../tree/compile/language.ts";
import { TREES } from "../tree/feature.ts";

/**
 * Every feature of the engine. The order decides which systems run first in a tick, whose deferred effects come first,
 * and which behaviour wins a tie in an election.
 */
const LIST = [
  POPULATION,
  OWN_SETTINGS,
  CLOCK,
  BLACKBOARDS,
  ASSIGNMENTS,
  SIGNALS,
  TREES,
  LISTS,
  MOVEMENT,
  PLACES,
  ACTIONS,
  OBJECTS,
  PAUSES,
  ELECTIONS,
  RULES,
  JOBS,
  SCHEDULES,
  NEEDS,
  BEHAVIOURS,
  SENSES,
  INTERRUPTS,
  PLANS,
  FACTS,
  RELATIONS,
  TALK,
  TRAVEL,
] as const;

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

type Table = "names" | "nodes" | "functions" | "tables" | "commands";
type Merged<K extends Table> = Intersection<Extract<(typeof LIST)[number], Record<K, object>>[K]>;

const merged = <K extends Table>(table: K): Merged<K> =>
  Object.assign({}, ...LIST.map((feature: AnyFeature) => feature[table]));

export const FEATURES = new Features(LIST);

/** Every kind of node and every function that a world may use. It does not compile if a kind has no feature. */
export const LANGUAGE: Language = {
  names: merged("names"),
  nodes: merged("nodes"),
  functions: merged("functions"),
  tables: merged("tables"),
};

export const FEATURE_COMMANDS = merged("commands");
