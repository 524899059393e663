import type { SceneEvent } from "../../schemas/events.ts";
import { hashText } from "../../src/core/hash.ts";
import type { Scene } from "../../src/scene/scene.ts";

/** A running hash of a segment's events. It shows a replay that went another way, even if that ends in the same state. */
export class EventHash {
  constructor(public value = 0) {}

  readonly add = (event: SceneEvent): void => {
    const { name, behaviour, text, outcome } = event as Partial<
      Record<"name" | "behaviour" | "text" | "outcome", string>
    >;
    const subject = hashText(outcome ?? text ?? name ?? behaviour ?? "", this.value ^ Math.round(event.t * 1_000));
    this.value = hashText(event.agent, hashText(event.type, subject));
  };

  /** The segment's `digest`, if it were to end now. */
  digestOf(scene: Pick<Scene, "digest">): number {
    return scene.digest() ^ this.value;
  }
}
