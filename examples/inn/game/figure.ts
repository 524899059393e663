import { CapsuleGeometry, Group, Mesh, MeshLambertMaterial, SphereGeometry, Vector3, type Vector3Like } from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import type { Stage } from "./stage.ts";

const SPEECH_MS = 4_000;
const SKIN = "#e8b98f";

/** A person, whose front is along +Z, with a name and a speech bubble overhead. */
export class Figure extends Group {
  readonly #body = new Group();
  readonly #label = document.createElement("div");
  readonly #bubble = document.createElement("p");
  #silence: number | undefined;
  #path: Vector3[] = [];

  constructor(stage: Stage, name: string, coat: string) {
    super();
    const part = (shape: CapsuleGeometry | SphereGeometry, color: string, height: number, ahead = 0) => {
      const mesh = new Mesh(shape, new MeshLambertMaterial({ color }));
      mesh.position.set(0, height, ahead);
      mesh.castShadow = true;
      return mesh;
    };
    this.#body.add(
      part(new CapsuleGeometry(0.26, 0.78, 4, 12), coat, 0.65),
      part(new SphereGeometry(0.21, 12, 8), SKIN, 1.48),
      part(new SphereGeometry(0.06, 6, 4), SKIN, 1.46, 0.22),
    );
    this.#label.dataset.name = name;
    this.#label.append(this.#bubble, name);
    const tag = new CSS2DObject(this.#label);
    tag.center.set(0.5, 1);
    tag.position.y = 1.75;
    stage.scene.add(this.add(this.#body, tag));
  }

  say(text: string): void {
    this.#bubble.textContent = text;
    clearTimeout(this.#silence);
    this.#silence = window.setTimeout(() => this.#bubble.replaceChildren(), SPEECH_MS);
  }

  show(pose: string, rotationY: number): void {
    const wave = Math.sin(performance.now() / 110);
    const isLying = pose === "sleep";
    this.rotation.y = rotationY;
    this.#body.position.set(0, isLying ? 0.66 : pose === "walk" ? 0.04 * Math.abs(wave) : 0, isLying ? 0.8 : 0);
    this.#body.rotation.x = isLying ? -Math.PI / 2 : ["work", "pour"].includes(pose) ? 0.15 + 0.05 * wave : 0;
    Object.assign(this.#label.dataset, { pose, height: this.position.y.toFixed(1) });
  }

  /** For the player, whom the page moves itself. */
  walk(path: Vector3Like[]): this {
    this.#path = path.map((point) => new Vector3().copy(point));
    return this;
  }

  /** Goes so far along its path. False if it has none. */
  stride(metres: number): boolean {
    const isWalking = this.#path.length > 0;
    let heading = this.rotation.y;
    for (let left = metres; left > 0 && this.#path[0]; ) {
      const step = this.#path[0].clone().sub(this.position);
      const length = step.length();
      if (length > 0.01) heading = Math.atan2(step.x, step.z);
      if (length <= left) this.#path.shift();
      this.position.add(step.clampLength(0, left));
      left -= length;
    }
    this.show(isWalking ? "walk" : "stand", heading);
    return isWalking;
  }
}
