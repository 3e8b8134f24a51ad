import { isBeyond, type Leeway } from './change.js';
import type { Difference } from './difference.js';
import type { Link } from './links.js';
import type { ListPairing } from './pair-lists.js';

/**
 * Forgives the moves that a wide tolerance allows. The lists were paired with a narrow one, since with a wide one a bar
 * that grew, or two digits that swapped, would be taken to have drifted.
 */
export function tolerateMoves(pairing: ListPairing, leeway: Pick<Leeway, 'drift' | 'offset'>): ListPairing {
  const differences: Difference[] = [];
  const drifted = [...pairing.drifted];
  for (const difference of pairing.differences) {
    const { moved, by, changes, edit } = difference;
    if (!moved || isBeyond(by, leeway)) differences.push(difference);
    else if (changes.length > 0 || edit) differences.push({ ...difference, moved: false });
    else for (const link of linksOf(difference)) drifted.push(link);
  }
  return { ...pairing, differences, drifted };
}

/** Masked text may have more glyphs on one side. */
function linksOf({ marks, by }: Difference): Link[] {
  const relation = { by, moved: false, changes: [] };
  return marks.original.flatMap((original, index) => {
    const candidate = marks.candidate[index];
    return candidate ? { original, candidate, relation } : [];
  });
}
