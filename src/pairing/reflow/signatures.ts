import type { DisplayList, Ink } from '../../document/display-list.js';
import type { Box } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { isLine, type Mark, marksOf } from '../items/marks.js';

export function signaturesOn({ items }: DisplayList, page: Box): string[] {
  const marks = items.flatMap((item, place) =>
    item.kind !== 'glyphs' && item.context.shown.drawn ? marksOf(item, place, page) : [],
  );
  return marks.flatMap((mark) => (mark ? signatureOf(mark) : []));
}

/** Gives the test of whether a rule, a fill or a picture is on both sides, so that text may only have carried it along. */
export function carriedTest(signatures: Pair<string[]>): (mark: Mark) => boolean {
  const alike = mapSides((side) => groupBy(signatures[side], (signature) => signature));
  return (mark) => {
    if (mark.kind === 'glyph') return false;
    const { original, candidate } = mapSides((side) => alike[side].get(signatureOf(mark))?.length ?? 0);
    // A table has more rules and fills for each row, and for each page that it is broken over.
    return original > 0 && candidate > 0 && (original === candidate || mark.kind === 'rect' || isLine(mark));
  };
}

/** What a mark keeps wherever it is. Rules and bands take their length from the text. */
function signatureOf(mark: Mark): string {
  const [width, height] = [mark.box.width, mark.box.height].map(Math.round) as [number, number];
  const thickness = mark.stroke?.width ?? Math.min(mark.box.width, mark.box.height);
  const size = isLine(mark) ? [thickness.toFixed(1), mark.stroke?.dash] : [width, mark.kind === 'rect' ? 0 : height];
  return [mark.kind, mark.kind === 'image' ? mark.image.id : '', spell(mark.ink), ...size].join();
}

function spell(ink: Ink | undefined): string {
  const paint = ink?.paint;
  const what = paint?.kind === 'colour' ? paint.components : paint?.kind === 'gradient' ? paint.id : paint?.kind;
  return `${what} ${ink?.opacity}`;
}
