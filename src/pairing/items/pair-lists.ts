import type { DisplayItem, Shown } from '../../document/display-list.js';
import { sameItem } from '../../document/same-lists.js';
import { type Box, boundsOf, boxOf, grow, type Point, type Size, translate } from '../../model/box.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import { opposite } from '../../raster/shift.js';
import type { TextComparison } from '../words.js';
import type { Change, Leeway } from './change.js';
import { type Difference, type Found, UNMOVED } from './difference.js';
import { type Link, linkChanged, linkOutlined, linkUnchanged, reordered } from './links.js';
import { footprintOf, type Mark } from './marks.js';
import { PageMarks } from './page-marks.js';
import { differencesOfWords } from './pair-words.js';
import { redrawnTest } from './redrawn.js';

export { type Difference, isLone } from './difference.js';

export interface ListPairing {
  differences: Difference[];
  /** The marks that are the same on both sides but for drift. */
  drifted: Link[];
}

export interface PairingOptions extends Omit<Leeway, 'areAlike'> {
  sizes: Pair<Size>;
  medium: keyof Shown;
  text: Pick<TextComparison, 'kept' | 'changes'>;
}

const FEW = 4;
const EVERYWHERE: Size = { width: 2e6, height: 2e6 };

/** Pairs the marks of two pages: equal, drifted, moved, changed in a property, added or removed. */
export function pairLists(items: Pair<DisplayItem[]>, options: PairingOptions): ListPairing {
  const leeway = { ...options, areAlike: alikeTest(options) };
  const pages = withoutSharedEnds(items, options, (side) => boxOf(options.sizes[side]));
  const unchanged = linkUnchanged(
    mapSides((side) => pages[side].marks),
    leeway,
  );
  const free = mapSides((side) => new Set(pages[side].marks));
  const claim = (marks: Pair<Mark[]>): void => {
    for (const side of SIDES) for (const mark of marks[side]) free[side].delete(mark);
  };
  for (const link of unchanged) claim(mapSides((side) => [link[side]]));
  const outlined = linkOutlined(
    mapSides((side) => [...free[side]]),
    leeway,
  );
  for (const link of outlined) claim(mapSides((side) => [link[side]]));

  const inWords = differencesOfWords(options.text, pages, free, leeway);
  for (const { marks } of inWords) claim(marks);
  const changed = linkChanged(
    mapSides((side) => [...free[side]]),
    leeway,
  );
  for (const link of changed) claim(mapSides((side) => [link[side]]));
  const inPlace = unchanged.concat(outlined).sort((a, b) => a.original.order - b.original.order);
  const order: Change = { kind: 'changed', property: 'painting order', weight: 'unsure' };
  const found: Found[] = [
    ...inWords,
    ...changed.map((link) => ({ ...link.relation, marks: mapSides((side) => [link[side]]) })),
    ...reordered(inPlace).map((link) => ({ ...UNMOVED, changes: [order], marks: mapSides((side) => [link[side]]) })),
    ...SIDES.flatMap((side) =>
      [...free[side]].map((mark) => ({
        ...UNMOVED,
        changes: [],
        marks: mapSides((each) => (each === side ? [mark] : [])),
      })),
    ),
  ];
  const visible = found.filter(({ marks }) =>
    SIDES.some((side) => marks[side].some((mark) => !pages[side].isHidden(mark))),
  );
  const isRedrawn = redrawnTest(visible, pages);
  const drifted = inPlace.filter(hasDrifted);
  // Rounding touches all of a page, so it is no excuse for a few outlines on one that is otherwise equal.
  const isStill = drifted.length === 0 && visible.length <= FEW;
  const weigh = (change: Change): Change =>
    isStill && change.property === 'outline' ? { ...change, weight: 'likely' } : change;
  const differences = visible.map((each) => ({
    ...each,
    changes: each.changes.map(weigh),
    boxes: boxesOf(each, options),
    ...isRedrawn(each),
  }));
  return { differences, drifted };
}

/** Most edits leave the items before and after them as they were. */
function withoutSharedEnds(
  items: Pair<DisplayItem[]>,
  { medium, offset }: Pick<PairingOptions, 'medium' | 'offset'>,
  pageOf: (side: Side) => Box,
): Pair<PageMarks> {
  const { original, candidate } = items;
  const most =
    offset.x === 0 && offset.y === 0 && sameData(pageOf('original'), pageOf('candidate'))
      ? Math.min(original.length, candidate.length)
      : 0;
  let [head, tail] = [0, 0];
  while (
    head < most &&
    sameItem(original[head] as DisplayItem, candidate[head] as DisplayItem) &&
    original[head]?.kind !== 'annotation'
  )
    head++;
  while (
    head + tail < most &&
    sameItem(original.at(-1 - tail) as DisplayItem, candidate.at(-1 - tail) as DisplayItem) &&
    original.at(-1 - tail)?.kind !== 'annotation'
  )
    tail++;
  return mapSides((side) => new PageMarks(items[side], pageOf(side), medium, head, items[side].length - tail));
}

function alikeTest({ drift, medium }: PairingOptions): Leeway['areAlike'] {
  const known = new Map<DisplayItem[], { other: DisplayItem[]; offset: Point; alike: boolean }>();
  const areAlike = (items: Pair<DisplayItem[]>, offset: Point): boolean => {
    const last = known.get(items.original);
    if (last?.other === items.candidate && sameData(last.offset, offset)) return last.alike;
    const pages = withoutSharedEnds(items, { medium, offset }, () => grow(boxOf(EVERYWHERE), EVERYWHERE.width));
    const marks = mapSides((side) => pages[side].marks);
    const links = linkUnchanged(marks, { drift, offset, areAlike });
    const alike = SIDES.every((side) => marks[side].length === links.length) && reordered(links).length === 0;
    known.set(items.original, { other: items.candidate, offset, alike });
    return alike;
  };
  return areAlike;
}

function boxesOf({ marks, where }: Found, { sizes, offset }: PairingOptions): Box[] {
  const page = boxOf(sizes.original);
  const spills = (mark: Mark): boolean =>
    mark.kind === 'glyph'
      ? !mark.glyph.placed
      : mark.kind === 'annotation' && !['Link', 'Widget'].includes(mark.context.annotation ?? '');
  if (SIDES.some((side) => marks[side].some(spills))) return [page];
  const own = (side: Side): Box[] =>
    marks[side].length > 1 && marks[side].length < 24
      ? [boundsOf(marks[side].map(({ box }) => box))]
      : marks[side].flatMap(footprintOf);
  return where ?? [...own('original'), ...own('candidate').map((box) => translate(box, opposite(offset)))];
}

function hasDrifted({ original: a, candidate: b }: Link): boolean {
  const form = (mark: Mark): unknown =>
    mark.kind === 'glyph'
      ? [mark.glyph.id, mark.x, mark.y, mark.run.matrix]
      : 'lines' in mark
        ? mark.lines
        : mark.kind === 'image'
          ? mark.image.matrix
          : !mark.stroke;
  return !sameData(
    [a.box, a.ink, a.clips, a.context.hints, a.context.softMasks, form(a)],
    [b.box, b.ink, b.clips, b.context.hints, b.context.softMasks, form(b)],
  );
}
