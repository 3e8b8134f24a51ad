export const SIDES = ['original', 'candidate'] as const;

export type Side = (typeof SIDES)[number];

/** One value for each of the two documents. */
export type Pair<T> = Record<Side, T>;

export function mapSides<T>(make: (side: Side) => T): Pair<T> {
  return { original: make('original'), candidate: make('candidate') };
}

/** Waits for both sides even when one fails, so that the error reported does not depend on timing. */
export async function awaitSides<T>(make: (side: Side) => Promise<T>): Promise<Pair<T>> {
  const pending = mapSides(make);
  await Promise.allSettled([pending.original, pending.candidate]);
  return { original: await pending.original, candidate: await pending.candidate };
}

export function otherSide(side: Side): Side {
  return side === 'original' ? 'candidate' : 'original';
}

/** Undefined unless both sides have a value. */
export function both<T>(make: (side: Side) => T | null | undefined): Pair<T> | undefined {
  const { original, candidate } = mapSides(make);
  return original == null || candidate == null ? undefined : { original, candidate };
}
