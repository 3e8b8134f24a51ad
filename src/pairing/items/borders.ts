import { bottomOf, rightOf } from '../../model/box.js';
import { sameData } from '../../model/same-data.js';
import { both, type Pair } from '../../model/sides.js';
import type { Change } from './change.js';
import type { Link } from './links.js';
import { isLine, THICKEST_LINE } from './marks.js';
import type { PageMarks } from './page-marks.js';
import { couldLookAlike } from './paint.js';
import { widthChanges } from './pen.js';

/** Some writers draw a border as a fill that another covers, but for a strip. Its edges may drift, but only together. */
export function borderChanges(link: Link, pages: Pair<PageMarks>): Change[] {
  const { original, candidate } = link;
  if (original.kind !== 'rect' || isLine(original) || sameData(original.box, candidate.box)) return [];
  const strips = both((side) => {
    const inner = link[side].box;
    const outer = pages[side].beneath(link[side]);
    if (!outer || couldLookAlike(outer, link[side])) return undefined;
    const { box } = outer;
    return [inner.x - box.x, inner.y - box.y, rightOf(box) - rightOf(inner), bottomOf(box) - bottomOf(inner)];
  });
  const changes = strips?.original.flatMap((before, edge) => {
    const after = strips.candidate[edge] as number;
    return Math.min(before, after) > 0 && before <= THICKEST_LINE ? widthChanges(before, after) : [];
  });
  return changes?.filter(({ weight }) => weight === 'sure').slice(0, 1) ?? [];
}
