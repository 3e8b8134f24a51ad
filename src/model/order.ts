/** The most things that are already in order of rank. The rest have moved. */
export function longestInOrder<T>(things: T[], rank: (thing: T) => number): T[] {
  interface Chain {
    thing: T;
    rank: number;
    before: Chain | undefined;
  }
  const ends: Chain[] = [];
  for (const thing of things) {
    const own = rank(thing);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle]?.rank ?? 0) < own) low = middle + 1;
      else high = middle;
    }
    ends[low] = { thing, rank: own, before: ends[low - 1] };
  }
  const longest: T[] = [];
  for (let chain = ends.at(-1); chain; chain = chain.before) longest.push(chain.thing);
  return longest.reverse();
}
