import { clip, grow, type Size } from '../../model/box.js';
import { indexBoxes, overlapsAny } from '../../model/box-index.js';
import { allowedDrift, farthest, MOST_DRIFT } from '../../model/drift.js';
import { sameData } from '../../model/same-data.js';
import type { Pair } from '../../model/sides.js';
import { isRespelt, ROUNDING } from '../../pairing/items/change.js';
import { type Difference, isLone } from '../../pairing/items/difference.js';
import type { Link } from '../../pairing/items/links.js';
import { footprintOf } from '../../pairing/items/marks.js';
import type { WordChange } from '../../pairing/words.js';
import type { Evidence } from '../evidence.js';
import type { Spot } from './first-look.js';
import { ANY_DIFFERENCE, type PixelTest, type Probe, SAME_COLOUR } from './probe.js';

/** Points by which drawing may spread a mark beyond its box: a pixel of the first look. */
const SPREAD = 0.5;
/** Levels by which anti-aliasing alone can deepen the extremes of a slightly other shape. */
const EDGE_NOISE = 24;
/** Where nothing drifted, a mark that was added, removed or repainted shows even if it only thickens an edge. */
const THICKENS: PixelTest = { reach: 0, level: 32 };

/** A difference between the lists, with what the pixels must show to prove it. */
export interface Suspect extends Probe {
  difference: Difference;
  /** The lists say that it is real. Otherwise it may be another way to write the same. */
  isReal: boolean;
  /** Nothing else can have changed a pixel near it, other than what is real too. */
  isAlone: boolean;
}

/** The first look's spots, by the suspects in whose boxes they lie. `stray` are those that none can have caused. */
export interface SortedSpots {
  of(suspect: Suspect): Spot[];
  stray: Spot[];
}

export function findSuspects(
  pairing: Evidence['pairing'],
  sizes: Pair<Size>,
  tolerance: number,
  isShifted: boolean,
): Suspect[] {
  if (!pairing || pairing.differences.length === 0) return [];
  const { differences, drifted, complete } = pairing;
  const isExact = complete && !isShifted && sameData(sizes.original, sizes.candidate);
  const reach = farthest(allowedDrift(Math.min(tolerance, MOST_DRIFT.shape), sizes, false));
  // A search as wide as such a tolerance would explain a real change away.
  const isWide = tolerance > MOST_DRIFT.shape;
  const noisy = [
    ...drifted.flatMap(({ original }) => footprintOf(original)),
    ...differences.filter((each) => !isReal(each)).flatMap(({ boxes }) => boxes),
  ];
  const isNoisy = overlapsAny(differences.some(isReal) ? noisy.map((box) => grow(box, SPREAD)) : []);
  return differences.map((difference): Suspect => {
    const boxes = difference.boxes.map((box) => grow(box, SPREAD));
    const real = isReal(difference);
    const isAlone = isExact && real && !hasBarelyMoved(difference, reach) && !boxes.some(isNoisy);
    const tests = isAlone ? testsOfAlone(difference, reach, drifted.length === 0) : [];
    const isSure = real && (isWide || difference.changes.some(({ weight }) => weight === 'sure'));
    const follows = real && !isLone(difference);
    return { difference, boxes, tests: isSure ? [ANY_DIFFERENCE] : tests, follows, isReal: real, isAlone };
  });
}

/** How far the pixels are searched for a mark. Where the lists account for every one, they have found those that moved. */
export function searchedDrift(tolerance: number, pairing: Evidence['pairing']): number {
  const isAccountedFor = pairing?.complete && pairing.differences.every(isReal);
  return Math.min(tolerance, MOST_DRIFT[isAccountedFor ? 'shape' : 'search']);
}

/** Whether the lists account for all, with nothing drifted. No word can then have jumped by a pixel. */
export function isStill(pairing: Evidence['pairing']): boolean {
  return pairing?.complete === true && pairing.drifted.length === 0 && pairing.differences.every(isReal);
}

/** The changed words that may also be drawn otherwise. Those that only read differently are no reason to look harder. */
export function drawnChanges({ text, pairing }: Evidence): WordChange[] {
  if (!pairing?.complete || text.changes.length === 0) return text.changes;
  const reshaped = pairing.differences.filter(
    (each) => isReal(each) || isLone(each) || !each.changes.every(isRespelt) || each.edit,
  );
  const mayDiffer = overlapsAny(reshaped.flatMap(({ boxes }) => boxes));
  return text.changes.filter(({ box }) => mayDiffer(box));
}

/** Without the marks, which a worker thread has no use for. */
export function probeOf({ boxes, tests, follows }: Suspect): Probe {
  return { boxes, tests, follows };
}

/** At the resolution of the second look, another shape is proven too, where it goes beyond anti-aliasing. */
export function sharpTestsOf({ tests, isAlone }: Suspect, reach: number): PixelTest[] {
  return isAlone && tests.length === 0 ? [{ reach, level: EDGE_NOISE }] : tests;
}

export function sortSpots(suspects: Suspect[], spots: Spot[], drifted: Link[], tolerance: number): SortedSpots {
  const isWide = tolerance > MOST_DRIFT.shape;
  const spotsNear = indexBoxes(spots, ({ box }) => box);
  const isSuspected = overlapsAny(spots.length > 0 ? suspects.flatMap(({ boxes }) => boxes) : []);
  // Poppler rounds a pattern's tiles to whole pixels, so the least drift can move them all.
  const isPatterned = overlapsAny(
    drifted.filter(({ original }) => original.ink?.paint.kind === 'pattern').map(({ original }) => original.box),
  );
  const isMoved = overlapsAny(
    drifted
      .filter(({ relation: { by } }) => isWide && Math.max(Math.abs(by.x), Math.abs(by.y)) > MOST_DRIFT.shape)
      .flatMap(({ original, candidate }) => [...footprintOf(original), ...footprintOf(candidate)])
      .map((box) => grow(box, SPREAD)),
  );
  return {
    of: ({ boxes }) =>
      boxes.flatMap((box) => spotsNear(box).map((spot) => ({ box: clip(spot.box, box), proven: spot.proven }))),
    stray: spots
      .filter(({ box }) => !isSuspected(box))
      .map(({ box, proven }) => ({ box, proven: proven && !isPatterned(box) && !isMoved(box) })),
  };
}

export function isReal(difference: Difference): boolean {
  const { redrawn, moved, changes, edit } = difference;
  return (
    !redrawn && (isLone(difference) || edit !== undefined || moved || changes.some(({ weight }) => weight !== 'unsure'))
  );
}

function testsOfAlone(difference: Difference, reach: number, noneDrifted: boolean): PixelTest[] {
  const beyondDrift = { reach, level: SAME_COLOUR };
  const isPlain = isLone(difference) || difference.moved || difference.changes.every(({ kind }) => kind === 'colour');
  if (!isPlain) return [];
  return noneDrifted && !difference.moved ? [beyondDrift, THICKENS] : [beyondDrift];
}

/** Rounding can take a mark that little beyond the tolerance, so the second look decides. */
function hasBarelyMoved({ moved, changes, by }: Difference, reach: number): boolean {
  return moved && changes.length === 0 && Math.max(Math.abs(by.x), Math.abs(by.y)) < reach + ROUNDING;
}
