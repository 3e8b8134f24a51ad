import { diffArrays } from 'diff';
import { groupBy } from '../../model/groups.js';
import { longestInOrder } from '../../model/order.js';
import { mapSides, type Pair } from '../../model/sides.js';

/** Something that is paired with at most one of its kind on the other side. */
export interface Pairable<T> {
  partner: T | undefined;
}

/** What two things must share to be paired. Undefined pairs with nothing. */
export type Key<T> = (thing: T) => string | number | undefined;

/** Past this many edits in one stretch, the best alignment costs more than it is worth. */
const MAX_EDITS = 300;

/** Pairs what has equal keys and lies between the same neighbours, so that no new pair crosses another. */
export function pairInPlace<T extends Pairable<T>>(lists: Pair<T[]>, key: Key<T>, join: Join<T>): void {
  for (const gap of gapsIn(lists)) {
    const keys = mapSides((side) => new Set(gap[side].map(key)));
    const shared = (thing: T): boolean => {
      const own = key(thing);
      return own !== undefined && keys.original.has(own) && keys.candidate.has(own);
    };
    const left = mapSides((side) => gap[side].filter(shared));
    const best = commonOrder(left, key);
    // Among values that repeat, as in a row of zeros, many alignments are as good. The one that shifts nothing wins.
    const unshifted = sideBySide(gap, key);
    for (const [original, candidate] of unshifted.length >= best.length ? unshifted : best) join(original, candidate);
  }
}

/** Pairs the first with the first, the second with the second and so on for each key, wherever they lie. */
export function pairAnywhere<T extends Pairable<T>>(lists: Pair<T[]>, key: Key<T>, join: Join<T>): void {
  const waiting = groupKeyed(lists.candidate.toReversed(), (thing) => (thing.partner ? undefined : key(thing)));
  for (const original of lists.original) {
    const queue = original.partner ? undefined : waiting.get(key(original));
    while (queue?.at(-1)?.partner) queue.pop();
    const candidate = queue?.pop();
    if (candidate) join(original, candidate);
  }
}

/** The pairs whose key occurs once on each side. */
export function uniquePairs<T>(lists: Pair<T[]>, key: Key<T>): [T, T][] {
  const groups = mapSides((side) => groupKeyed(lists[side], key));
  return [...groups.original].flatMap(([shared, [original, ...twins]]): [T, T][] => {
    const [candidate, ...others] = groups.candidate.get(shared) ?? [];
    return original && candidate && twins.length + others.length === 0 ? [[original, candidate]] : [];
  });
}

/** Things without a key belong to no group. */
export function groupKeyed<T, K>(things: readonly T[], key: (thing: T) => K): Map<K, T[]> {
  const groups = groupBy(things, key);
  groups.delete(undefined as K);
  return groups;
}

export function link<T extends Pairable<T>>(original: T, candidate: T): void {
  original.partner = candidate;
  candidate.partner = original;
}

type Join<T> = (original: T, candidate: T) => void;

/** The stretches of unpaired things between the pairs that kept their order. */
function gapsIn<T extends Pairable<T>>(lists: Pair<T[]>): Pair<T[]>[] {
  if (!lists.original.some(isFree) || !lists.candidate.some(isFree)) return [];
  const places = new Map<T | undefined, number>(lists.candidate.map((thing, index) => [thing, index]));
  const pairs = lists.original.flatMap((thing, original) => {
    const candidate = places.get(thing.partner);
    return candidate === undefined ? [] : [{ original, candidate }];
  });
  const anchors = longestInOrder(pairs, (pair) => pair.candidate);
  return [...anchors, mapSides((side) => lists[side].length)]
    .map((end, index) =>
      mapSides((side) => lists[side].slice((anchors[index - 1]?.[side] ?? -1) + 1, end[side]).filter(isFree)),
    )
    .filter((gap) => gap.original.length > 0 && gap.candidate.length > 0);
}

function sideBySide<T>({ original, candidate }: Pair<T[]>, key: Key<T>): [T, T][] {
  if (original.length !== candidate.length) return [];
  return original.flatMap((thing, index): [T, T][] => {
    const [own, other] = [key(thing), candidate[index]];
    return other && own !== undefined && own === key(other) ? [[thing, other]] : [];
  });
}

function commonOrder<T>(lists: Pair<T[]>, key: Key<T>): [T, T][] {
  const keys = mapSides((side) => lists[side].map(key));
  const runs = diffArrays(keys.original, keys.candidate, { maxEditLength: MAX_EDITS });
  if (!runs) return nthWithNth(lists, key);
  const kept: [T, T][] = [];
  const at = { original: 0, candidate: 0 };
  for (const { added, removed, count } of runs) {
    for (let step = 0; step < count; step++) {
      const original = added ? undefined : lists.original[at.original++];
      const candidate = removed ? undefined : lists.candidate[at.candidate++];
      if (original && candidate) kept.push([original, candidate]);
    }
  }
  return kept;
}

function nthWithNth<T>(lists: Pair<T[]>, key: Key<T>): [T, T][] {
  const waiting = groupKeyed([...lists.candidate.entries()].reverse(), ([, thing]) => key(thing));
  const pairs = lists.original.flatMap((original) => {
    const found = waiting.get(key(original))?.pop();
    return found ? [{ original, place: found[0], candidate: found[1] }] : [];
  });
  return longestInOrder(pairs, ({ place }) => place).map(({ original, candidate }) => [original, candidate]);
}

function isFree<T>(thing: Pairable<T>): boolean {
  return thing.partner === undefined;
}
