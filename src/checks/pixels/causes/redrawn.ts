import { areaOf, type Box, type Size } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import type { RegionKind } from '../../../model/report.js';
import { SIDES } from '../../../model/sides.js';
import { isReplacement, type WordChange } from '../../../pairing/words.js';
import { describeEdit } from './added.js';
import { type Cause, groupByPlace, MOST_OF_A_CAUSE, type Placed } from './cause.js';

/** An image on this share of a page is a scan, unless it changed in as large a share of itself. */
const SCAN = 0.4;

/** Where the marks could not be paired, the pixels say where, and the marks at most what kind of thing. */
export function describeRedrawn(differences: Placed[], unexplained: Box[], page: Size, edits: WordChange[]): Cause[] {
  const kindOf = (difference: Placed): RegionKind => {
    const kinds = SIDES.flatMap((side) => difference.marks[side].map(({ kind }) => kind));
    if (kinds.includes('glyph') || kinds.includes('annotation')) return 'changed';
    return !kinds.includes('image') ? 'shape' : areaOf(difference.box) > SCAN * areaOf(page) ? 'changed' : 'image';
  };
  const seen = differences.flatMap((difference) =>
    (difference.seenAt.length > 0 ? difference.seenAt : difference.boxes).map((box) => ({
      box,
      kind: kindOf(difference),
    })),
  );
  const replacing = indexBoxes(edits.filter(isReplacement), ({ box }) => box);
  return groupByPlace([...seen, ...unexplained.map((box) => ({ box, kind: 'changed' as const }))], MOST_OF_A_CAUSE).map(
    ({ box, members }): Cause => {
      const [edit, another] = replacing(box);
      if (edit) return another ? { kind: 'text changed', title: 'text changed', box } : describeEdit(edit, box);
      const kind =
        (['changed', 'image', 'shape'] as const).find((each) => members.some((member) => member.kind === each)) ??
        'changed';
      return { kind, title: kind === 'changed' ? kind : `${kind} changed`, box };
    },
  );
}

export function isScan({ marks, changes, moved, seenAt, box }: Placed, page: Size): boolean {
  const isReplaced =
    marks.original[0]?.kind === 'image' &&
    !moved &&
    changes.length > 0 &&
    changes.every(({ weight }) => weight === 'unsure');
  return (
    isReplaced &&
    areaOf(box) > SCAN * areaOf(page) &&
    seenAt.length > 0 &&
    groupByPlace(
      seenAt.map((each) => ({ box: each })),
      Infinity,
    ).reduce((sum, group) => sum + areaOf(group.box), 0) <
      SCAN * areaOf(box)
  );
}
