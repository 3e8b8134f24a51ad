import { type Box, clip, grow } from '../../model/box.js';
import { indexBoxes, overlapsAny } from '../../model/box-index.js';
import { type Drift, farthest } from '../../model/drift.js';
import { type Difference, isLone } from '../../pairing/items/difference.js';
import { footprintOf } from '../../pairing/items/marks.js';
import type { ListPairing } from '../../pairing/items/pair-lists.js';
import type { Spot } from './first-look.js';
import { type Probe, SAME_COLOUR } from './probe.js';

/** Points by which drawing may spread a mark beyond its box: a pixel of the first look. */
const SPREAD = 0.5;
/** Levels by which anti-aliasing alone can deepen the extremes of a slightly other shape. */
const EDGE_NOISE = 24;

/** A difference between the lists, with what the pixels must show to prove it. */
export interface Suspect {
  difference: Difference;
  boxes: Box[];
  /** The first look's spots, as far as they lie in its boxes. */
  spots: Spot[];
  /** The lists say that it is real. Otherwise it may be another way to write the same. */
  isReal: boolean;
  /** Nothing else can have changed a pixel near it, other than what is real too. */
  isAlone: boolean;
  /** What proves it at any resolution, and what only at that of the second look. */
  proof?: Probe;
  sharpProof?: Probe;
}

/** Sorts the first look's spots to the differences that could have caused them. `stray` are those that none could. */
export function findSuspects(
  { differences, drifted }: ListPairing,
  spots: Spot[],
  drift: Drift,
  isExact: boolean,
): { suspects: Suspect[]; stray: Spot[] } {
  const spotsNear = indexBoxes(spots, ({ box }) => box);
  const claimed = new Set<Spot>();
  const noisy = [
    ...drifted.flatMap(({ original }) => footprintOf(original)),
    ...differences.filter((each) => !isReal(each)).flatMap(({ boxes }) => boxes),
  ];
  const isNoisy = overlapsAny(differences.length > 0 ? noisy.map((box) => grow(box, SPREAD)) : []);
  const suspects = differences.map((difference): Suspect => {
    const boxes = difference.boxes.map((box) => grow(box, SPREAD));
    const own = boxes.flatMap((box) =>
      spotsNear(box).map((spot) => {
        claimed.add(spot);
        return { box: clip(spot.box, box), proven: spot.proven };
      }),
    );
    const suspect = {
      difference,
      boxes,
      spots: own,
      isReal: isReal(difference),
      isAlone: isExact && isReal(difference) && !boxes.some(isNoisy),
    };
    return { ...suspect, ...proofsOf(suspect, farthest(drift)) };
  });
  // Poppler rounds a pattern's tiles to whole pixels, so the least drift can move them all.
  const isPatterned = overlapsAny(
    drifted.flatMap(({ original }) => (original.ink?.paint.kind === 'pattern' ? original.box : [])),
  );
  return {
    suspects,
    stray: spots
      .filter((spot) => !claimed.has(spot))
      .map((spot) => ({ ...spot, proven: spot.proven && !isPatterned(spot.box) })),
  };
}

export function anyDifference({ boxes }: Pick<Suspect, 'boxes'>): Probe {
  return { boxes, reach: 0, level: SAME_COLOUR };
}

function isReal(difference: Difference): boolean {
  const { redrawn, moved, changes, edit } = difference;
  return (
    !redrawn && (isLone(difference) || edit !== undefined || moved || changes.some(({ weight }) => weight !== 'unsure'))
  );
}

function proofsOf(suspect: Suspect, reach: number): Pick<Suspect, 'proof' | 'sharpProof'> {
  const { difference, boxes } = suspect;
  if (suspect.isReal && difference.changes.some(({ weight }) => weight === 'sure'))
    return { proof: anyDifference(suspect), sharpProof: anyDifference(suspect) };
  if (!suspect.isAlone) return {};
  const isPlain = isLone(difference) || difference.moved || difference.changes.every(({ kind }) => kind === 'colour');
  return isPlain
    ? { proof: { boxes, reach, level: SAME_COLOUR }, sharpProof: { boxes, reach, level: SAME_COLOUR } }
    : { sharpProof: { boxes, reach, level: EDGE_NOISE } };
}
