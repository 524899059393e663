import { useState } from "preact/hooks";
import type { Tier } from "../../schemas/interrupts.ts";
import type { Point } from "../../src/client/index.ts";
import { address, select } from "../address.ts";
import type { Tool } from "../map/gestures.ts";
import { MapPicker } from "../map/map-picker.tsx";
import { MapView } from "../map/map-view.tsx";
import { paletteOf } from "../map/palette.ts";
import { describeTerrain, terrainColour, terrainOf } from "../map/terrain.ts";
import { useShownMap } from "../map/use-shown-map.ts";
import type { SceneModel } from "../scene-model.ts";
import { freshName } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { announce } from "../ui/notices.tsx";
import { Dot } from "../ui/section.tsx";
import { isDark } from "../ui/theme.tsx";
import { hasHearing, kindsIn } from "../world-facts.ts";
import { offerAround, offerTo } from "./offering.ts";

const TIERS: Tier[] = ["polite", "firm", "urgent"];
const MARK_STATES = ["free", "held", "disabled"] as const;
const MAX_IN_LEGEND = 12;

const HINTS = {
  select: undefined,
  offer: "Click an agent to offer it this, or a place to ask everyone near.",
  player: "Click where the player should stand.",
  noise: "Click where the noise comes from.",
};

const toHundredths = (place: Point) => place.map((n) => Math.round(n * 100) / 100) as Point;

export function WatchMap({ model, selected }: { model: SceneModel; selected: string | undefined }) {
  const [chosenMode, setMode] = useState<keyof typeof HINTS>("select");
  const isPast = address.value.at !== undefined;
  const mode = isPast ? "select" : chosenMode;
  const [chosenKind, setKind] = useState<string>();
  const [tier, setTier] = useState<Tier>();
  const kinds = kindsIn(model.world.value);
  const kind = kinds.find((name) => name === chosenKind) ?? kinds[0];
  const floor = model.floors.shown.value;
  const map = floor?.name;
  useShownMap(model.floors, selected, (model.agent(selected ?? "") ?? model.entity(selected ?? ""))?.map);

  async function addPlayer(at: Point): Promise<void> {
    const id = freshName(
      "player",
      [...model.agents, ...model.entities].map((other) => other.id),
    );
    setMode("select");
    if (await model.act((scene) => scene.entity(id).put({ at, map, player: true }))) select(id);
  }

  const makeNoise = (at: Point) =>
    model.act(async (scene) => {
      await scene.noise({ at, map });
      announce("good", `Made a noise at ${at.join(", ")}.`);
    });

  const tool: Tool = {
    click(place, hit) {
      if (mode === "player") return addPlayer(toHundredths(place));
      if (mode === "noise") return makeNoise(toHundredths(place));
      if (mode === "select" || hit?.type === "agent") select(hit?.id);
      if (mode === "select" || !kind) return;
      if (hit?.type === "agent") return offerTo(model, hit.id, { kind, tier });
      return offerAround(model, (hit && model.entity(hit.id)) ?? toHundredths(place), { kind, tier });
    },
    dragHandler: ({ id, type }) =>
      type === "player" && !isPast ? (to, isDropped) => model.movePlayer(id, toHundredths(to), isDropped) : undefined,
  };

  return (
    <MapView
      floor={floor}
      contents={() => model.contents(selected)}
      subscribe={(redraw) => model.feed.watch(redraw)}
      selected={selected}
      tool={tool}
      onLeaveTool={mode === "select" ? undefined : () => setMode("select")}
    >
      <div class="float tools">
        <MapPicker names={floor?.maps ?? []} shown={map} />
        {!isPast && (
          <>
            <Button icon="pointer" look="quiet" pressed={mode === "select"} onClick={() => setMode("select")}>
              Select
            </Button>
            <Button icon="person" look="quiet" pressed={mode === "player"} onClick={() => setMode("player")}>
              Add a player
            </Button>
            {hasHearing(model.world.value) && (
              <Button icon="noise" look="quiet" pressed={mode === "noise"} onClick={() => setMode("noise")}>
                Make a noise
              </Button>
            )}
            {kind && (
              <Button icon="bolt" look="quiet" pressed={mode === "offer"} onClick={() => setMode("offer")}>
                Offer
              </Button>
            )}
          </>
        )}
        {mode === "offer" && (
          <>
            <select aria-label="Kind" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
              {kinds.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
            <select
              aria-label="Tier"
              value={tier ?? ""}
              onChange={(event) => setTier(TIERS[event.currentTarget.selectedIndex - 1])}
            >
              <option value="">its own tier</option>
              {TIERS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </>
        )}
      </div>
      {HINTS[mode] ? <p class="float legend">{HINTS[mode]}</p> : <Legend model={model} />}
    </MapView>
  );
}

const Legend = ({ model }: { model: SceneModel }) => (
  <ul class="float legend" aria-label="Legend">
    {model.behaviourCounts.slice(0, MAX_IN_LEGEND).map(([behaviour]) => (
      <li key={behaviour}>
        <Dot colour={model.colourOf(behaviour)} />
        {behaviour ?? "nothing"}
      </li>
    ))}
    {terrainOf(model.floors.shown.value)
      .slice(0, MAX_IN_LEGEND)
      .map((kind) => (
        <li key={`terrain ${kind.name}`}>
          <span class="swatch" style={{ background: terrainColour(kind, paletteOf(isDark.value)) }} />
          {describeTerrain(kind)}
        </li>
      ))}
    {model.entities.some(({ marks }) => marks?.length) &&
      MARK_STATES.map((state) => (
        <li key={state}>
          <span class="dot diamond" style={{ color: paletteOf(isDark.value)[state] }} />
          {state}
        </li>
      ))}
  </ul>
);
