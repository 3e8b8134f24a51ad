/** Folds one more number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.imul(value + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) ^ (mixed >>> 16);
}

export function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The hash of `count` values from `start`. */
export function hashRun(values: Int32Array, start: number, count: number): number {
  let hash = 0;
  for (let index = start; index < start + count; index++) hash = mix(hash, values[index] as number);
  return hash;
}

/** Equal for lists of the same values, in whatever order. */
export function hashBag(values: Int32Array): number {
  return hashRun(values.toSorted(), 0, values.length);
}

/** How many values two sorted lists share, repeats included. */
export function countShared(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [p, q] = [a[i] as number, b[j] as number];
    if (p === q) shared++;
    if (p <= q) i++;
    if (q <= p) j++;
  }
  return shared;
}
