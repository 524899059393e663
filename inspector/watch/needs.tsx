import { valueAt } from "../../src/core/curve.ts";
import { Editable } from "../past/editable.tsx";
import type { SceneModel } from "../scene-model.ts";
import { Section } from "../ui/section.tsx";
import { usePendingInput } from "../ui/use-pending-input.ts";
import { rounded } from "../ui/words.ts";
import { needIn } from "../world-facts.ts";

const [WIDTH, HEIGHT] = [160, 44];

interface Props {
  model: SceneModel;
  needs: Record<string, number>;
  write: (needs: Record<string, number>) => Promise<unknown>;
}

export const Needs = ({ model, needs, write }: Props) =>
  Object.keys(needs).length > 0 && (
    <Section title="Needs" aside="weight by level">
      <Editable class="needs">
        {Object.entries(needs).map(([name, level]) => (
          <Need key={name} model={model} name={name} level={level} write={(set) => write({ [name]: set })} />
        ))}
      </Editable>
    </Section>
  );

/** A need's level on its curve. The slider over the curve sets it. */
function Need(props: { model: SceneModel; name: string; level: number; write: (level: number) => Promise<unknown> }) {
  const { model, name } = props;
  // The entry stands until the scene shows it, so that the next arrow key steps on from the new level.
  const { entry, enter, commit } = usePendingInput((level: number) =>
    props.write(level).then(() => model.feed.shown()),
  );
  const level = entry ?? props.level;
  const { curve, threshold } = needIn(model.world.value, name);
  const highest = Math.max(1, ...curve.map(([, weight]) => weight));
  const yOf = (weight: number) => HEIGHT - (Math.max(0, weight) / highest) * HEIGHT;
  const inner = curve.filter(([x]) => x >= 0 && x <= 1);
  const line = [[0, valueAt(curve, 0)], ...inner, [1, valueAt(curve, 1)]]
    .map(([x = 0, weight = 0]) => `${x * WIDTH},${yOf(weight)}`)
    .join(" ");
  const weight = valueAt(curve, level);

  return (
    <div class="need" style={{ color: model.colourOf(name) }}>
      <p>
        <b>{name}</b>{" "}
        <span>
          {level.toFixed(2)} → {level < threshold ? "abstains" : rounded(weight)}
        </span>
      </p>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <rect class="abstains" width={threshold * WIDTH} height={HEIGHT} />
        <polygon points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} />
        <polyline points={line} />
        <line x1={level * WIDTH} x2={level * WIDTH} y1={HEIGHT} y2={yOf(weight)} />
        <circle cx={level * WIDTH} cy={yOf(weight)} r="4" />
      </svg>
      <input
        type="range"
        aria-label={`Level of ${name}`}
        title="Drag to set the level"
        min="0"
        max="1"
        step="0.01"
        value={level}
        onInput={(event) => enter(event.currentTarget.valueAsNumber)}
        onChange={commit}
        onPointerUp={commit}
      />
    </div>
  );
}
