import type { CommandType } from "../../schemas/commands.ts";
import type { FactResult } from "../../schemas/facts.ts";
import type { GroupResult, WorldResult } from "../../schemas/http.ts";
import type { Departure } from "../../schemas/travel.ts";
import type { AgentView, EntityView, OfferResult, OrderView, Passage, SceneSummary } from "../../schemas/views.ts";

// These are written out, not inferred from the handlers, so that the package's declarations reach none of the engine's.
type Results = Record<"patchAgent" | "pause" | "unpause" | "plug", AgentView> &
  Record<"patchEntity" | "joinQueue", EntityView> &
  Record<"patchScene" | "loadSave", SceneSummary> & {
    putAgent: { created: boolean; agent: AgentView };
    putEntity: { created: boolean; entity: EntityView };
    updateWorld: Pick<WorldResult, "changed" | "warnings" | "restarted" | "dropped">;
    fact: FactResult;
    offer: OfferResult;
    offerToGroup: GroupResult;
    pass: Passage;
    report: OrderView;
    travel: Departure;
  };

/** What `Scene.apply` gives for a command. */
export type ResultOf<T extends CommandType> = T extends keyof Results ? Results[T] : undefined;
