interface Freeable {
  free(): void;
}

/** @internal An object in WebAssembly memory. The garbage collector frees it in the end, if `free` is never called. */
export class Handle<T extends Freeable> {
  readonly #owner: string;
  #value: T | undefined;

  constructor(owner: string, value: T) {
    this.#owner = owner;
    this.#value = value;
  }

  get value(): T {
    if (!this.#value) throw new Error(`this ${this.#owner} has been disposed of`);
    return this.#value;
  }

  free(): void {
    this.#value?.free();
    this.#value = undefined;
  }
}

/** @internal Frees `value` once `work` is over, however it ends. */
export function borrowing<T extends Freeable, R>(value: T, work: (value: T) => R): R {
  try {
    return work(value);
  } finally {
    value.free();
  }
}

/** @internal Frees `value` only if `work` throws. */
export function filling<T extends Freeable>(value: T, work: (value: T) => void): T {
  try {
    work(value);
    return value;
  } catch (error) {
    value.free();
    throw error;
  }
}
