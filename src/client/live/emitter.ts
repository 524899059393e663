type Listener<T> = (value: T) => void;

export class Emitter<Events> {
  readonly #listeners: { [Name in keyof Events]?: Set<Listener<Events[Name]>> } = {};

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const listeners = this.#listeners[name] ?? new Set();
    this.#listeners[name] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** Returns whether anyone was listening. If a listener throws, the error is logged and the others still run. */
  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): boolean {
    const listeners = this.#listeners[name];
    if (!listeners?.size) return false;
    for (const listener of [...listeners]) {
      if (!listeners.has(listener)) continue;
      try {
        listener(value);
      } catch (error) {
        console.error(error);
      }
    }
    return true;
  }

  protected forgetListeners(): void {
    for (const name in this.#listeners) this.#listeners[name]?.clear();
  }
}
