import type { Json } from "../../../schemas/common.ts";
import { checkTime } from "../../clock/set.ts";
import { Problems } from "../../core/problems.ts";
import { mapValues, merge } from "../../core/value.ts";
import { forgetFacts } from "../../facts/spread.ts";
import { changeInterruptSettings } from "../../interrupt/state.ts";
import { checkValues, writeShared } from "../../model/blackboard.ts";
import type { CommandHandlers } from "../../model/feature.ts";
import { checkRoom } from "../../model/find.ts";
import { sizeOfValues } from "../../model/stored-size.ts";
import { RelationStore } from "../../relations/store.ts";
import { checkReset } from "../update/starting-values.ts";
import { summaryOf } from "../views.ts";

export const SCENE_COMMANDS = {
  patchScene(stage, { body: { clock = {}, shared = {}, interrupts, reset = [] } }) {
    const { world, state } = stage;
    const problems = new Problems();
    const values = mapValues(shared, (value, key) => merge(state.shared[world.shared.get(key) ?? -1], value));
    checkValues(values, "shared", problems, world.definition.shared, "shared key");
    const setTime = checkTime(stage, clock, problems);
    const applyReset = checkReset(stage, reset, problems);
    problems.refuseIfAny();
    checkRoom(
      stage,
      sizeOfValues(values) -
        sizeOfValues(Object.keys(values).map((key) => state.shared[world.shared.get(key) as number] as Json)),
    );
    for (const [key, value] of Object.entries(values)) writeShared(stage, key, world.shared.get(key) as number, value);
    changeInterruptSettings(state, interrupts);
    applyReset();
    setTime();
    return summaryOf(stage);
  },

  /** Drops all relations and facts about a player. The player's entity, if there is one, stays. */
  forgetPlayer(stage, { player }): undefined {
    stage.system(RelationStore).take(new Set([player]));
    forgetFacts(stage, undefined, player);
  },
} satisfies CommandHandlers;
