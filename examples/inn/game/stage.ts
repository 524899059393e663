import {
  DirectionalLight,
  HemisphereLight,
  type Object3D,
  PerspectiveCamera,
  PointLight,
  Raycaster,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";

/** The level, its lights and a camera that looks in through the two open sides. */
export class Stage {
  readonly scene = new Scene();
  readonly #camera = new PerspectiveCamera(26);
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly #labels = new CSS2DRenderer({ element: document.getElementById("labels") as HTMLElement });

  static async load(url: string): Promise<Stage> {
    return new Stage((await new GLTFLoader().loadAsync(url)).scene);
  }

  private constructor(private readonly level: Object3D) {
    level.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
    const sun = new DirectionalLight("#ffe7c4", 1.7);
    sun.position.set(-2, 12, 20);
    sun.target.position.set(8, 0, 5);
    sun.castShadow = true;
    sun.shadow.normalBias = 0.06;
    sun.shadow.mapSize.setScalar(1_024);
    Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 10, bottom: -8 });
    const fire = new PointLight("#ff9a3c", 14);
    fire.position.set(11, 1, 1.8);
    this.scene.add(level, sun, sun.target, fire, new HemisphereLight("#fff4e0", "#6b5540", 1.5));

    this.#renderer.shadowMap.enabled = true;
    document.body.prepend(this.#renderer.domElement);
    addEventListener("resize", () => this.#fit());
    this.#fit();
  }

  /** Calls back with the place on the level that was clicked. */
  onClick(listener: (place: Vector3) => void): void {
    this.#renderer.domElement.addEventListener("click", ({ clientX, clientY }) => {
      const ray = new Raycaster();
      ray.setFromCamera(new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), this.#camera);
      const [hit] = ray.intersectObject(this.level);
      if (hit) listener(hit.point);
    });
  }

  animate(update: (seconds: number) => void): void {
    let last = performance.now();
    this.#renderer.setAnimationLoop(() => {
      const now = performance.now();
      // A tab that was hidden must not make up for all the time that it missed.
      update(Math.min(0.5, (now - last) / 1_000));
      last = now;
      this.#renderer.render(this.scene, this.#camera);
      this.#labels.render(this.scene, this.#camera);
    });
  }

  #fit(): void {
    const camera = this.#camera;
    camera.aspect = innerWidth / innerHeight;
    camera.zoom = Math.min(1, camera.aspect / 1.5);
    camera.position.set(-3, 17, 33);
    camera.lookAt(8, 1.5, 5);
    camera.updateProjectionMatrix();
    this.#renderer.setPixelRatio(devicePixelRatio);
    for (const renderer of [this.#renderer, this.#labels]) renderer.setSize(innerWidth, innerHeight);
  }
}
