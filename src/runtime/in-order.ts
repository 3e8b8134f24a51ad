/** Values that come in any order, to be taken in the order of their keys. */
export class InOrder<Key, Value> {
  private readonly known = new Map<Key, Promise<Value>>();
  private failure?: { error: unknown };
  private wake = (): void => undefined;

  constructor(private readonly keys: Key[]) {}

  set(key: Key, value: Value | Promise<Value>): void {
    this.known.set(key, later(Promise.resolve(value)));
    this.wake();
  }

  /** No more will be set. The error is thrown in place of the first that is missing. */
  fail(error: unknown): void {
    this.failure = { error };
    this.wake();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Value> {
    for (const key of this.keys) {
      while (!this.known.has(key)) {
        if (this.failure) throw this.failure.error;
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
      yield this.known.get(key) as Promise<Value>;
    }
  }
}

/** For a promise that is awaited only in its turn. If it rejects before then, that must not count as unhandled. */
export function later<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => undefined);
  return promise;
}
