/** A map whose key is one object of each file. */
export class PairMap<K, V> {
  private readonly rows = new Map<K, Map<K, V | undefined>>();

  get(a: K, b: K): V | undefined {
    return this.rows.get(a)?.get(b);
  }

  set(a: K, b: K, value: V | undefined): void {
    this.rows.set(a, (this.rows.get(a) ?? new Map<K, V | undefined>()).set(b, value));
  }
}
