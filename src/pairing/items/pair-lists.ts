import type { DisplayItem, Shown } from '../../document/display-list.js';
import { sharedEnds } from '../../document/shared-ends.js';
import { type Box, boundsOf, boxFromEdges, boxOf, type Point, type Size, translate } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import { isNoShift, opposite } from '../../raster/shift.js';
import type { TextComparison } from '../words.js';
import { borderChanges } from './borders.js';
import type { Change, Leeway } from './change.js';
import { countOf, type Difference, type Found, toFound, UNMOVED } from './difference.js';
import { hasDrifted, type Link, linkChanged, linkOutlined, linkUnchanged, marksOfLink, reordered } from './links.js';
import { footprintOf, type Mark, mayLieAnywhere } from './marks.js';
import { linkMovedGroups } from './moved-groups.js';
import { PageMarks } from './page-marks.js';
import { differencesOfWords } from './pair-words.js';
import { redrawnTest } from './redrawn.js';
import { pairWholeWords } from './whole-words.js';

export interface ListPairing {
  differences: Difference[];
  /** The marks that are the same on both sides but for drift. */
  drifted: Link[];
  /** Marks that differ, and that surely do not show. */
  hidden: Pair<Mark[]>[];
}

export interface PairingOptions extends Omit<Leeway, 'areAlike'> {
  sizes: Pair<Size>;
  medium: keyof Shown;
  text: Pick<TextComparison, 'kept' | 'changes'>;
}

const FEW = 4;
const EVERYWHERE = boxFromEdges(-2e6, -2e6, 2e6, 2e6);
const REORDERED: Change = { kind: 'changed', property: 'painting order', weight: 'unsure' };

/** Pairs the marks of two pages: equal, drifted, moved, changed in a property, added or removed. */
export function pairLists(items: Pair<DisplayItem[]>, options: PairingOptions): ListPairing {
  const { drift, offset, medium, text } = options;
  const leeway = { drift, offset, areAlike: alikeTest(options) };
  const boxes = mapSides((side) => boxOf(options.sizes[side]));
  const { first, ends } = sharedEnds(items, isNoShift(offset) && sameData(boxes.original, boxes.candidate));
  const isOpen = (side: Side, item: number): boolean =>
    item >= first && item < ends[side] && items[side][item]?.context.shown[medium] === true;
  const words = pairWholeWords(text.kept, items, isOpen, boxes, leeway);
  const pages = mapSides(
    (side) => new PageMarks(items[side], boxes[side], medium, first, ends[side], words.taken[side]),
  );
  const { unchanged, found } = pairMarks(pages, { kept: words.rest, changes: text.changes }, leeway);
  const inPlace = words.unchanged
    .concat(unchanged)
    .sort((a, b) => a.original.order - b.original.order || a.candidate.order - b.candidate.order);
  const swapped = reordered(inPlace).map((link) => toFound(marksOfLink(link), { ...UNMOVED, changes: [REORDERED] }));

  const borders = unchanged.flatMap((link): Found[] => {
    const changes = borderChanges(link, pages);
    return changes.length > 0 ? [toFound(marksOfLink(link), { ...UNMOVED, changes })] : [];
  });
  const all = words.found.concat(found, swapped, borders);
  const isHidden = ({ marks }: Found): boolean =>
    SIDES.every((side) => marks[side].every((mark) => pages[side].isHidden(mark)));
  const byHiding = groupBy(all, isHidden);
  const visible = byHiding.get(false) ?? [];
  const hidden = byHiding.get(true) ?? [];
  const drifted = words.drifted.concat(unchanged.filter(hasDrifted));
  // Rounding touches all of a page, so it is no excuse for a few outlines on one that is otherwise equal.
  const isStill = drifted.length === 0 && countOf(visible) <= FEW;
  const weigh = (change: Change): Change => (change.property === 'outline' ? { ...change, weight: 'likely' } : change);
  const standIns = redrawnTest(visible, pages);
  const differences = visible.map((each): Difference => {
    const { by, moved, where, marks, words, edit } = each;
    const { redrawn, overImage } = standIns(each);
    const changes = isStill ? each.changes.map(weigh) : each.changes;
    return { by, moved, where, changes, marks, words, edit, boxes: boxesOf(each, options), redrawn, overImage };
  });
  return { differences, drifted, hidden: hidden.map(({ marks }) => marks) };
}

/** From the surest evidence to the least: in place, as outlines, moved as a group, by their words, then by likeness. */
function pairMarks(
  pages: Pair<PageMarks>,
  text: PairingOptions['text'],
  leeway: Leeway,
): { unchanged: Link[]; found: Found[] } {
  const free = mapSides((side) => new Set(pages[side].marks));
  const claim = (marks: Pair<Mark[]>): void => {
    for (const side of SIDES) for (const mark of marks[side]) free[side].delete(mark);
  };
  const link = (how: typeof linkChanged): Link[] => {
    const links = how(
      mapSides((side) => [...free[side]]),
      leeway,
    );
    for (const each of links) claim(marksOfLink(each));
    return links;
  };
  const inPlace = link(linkUnchanged).concat(link(linkOutlined));
  const carried = linkMovedGroups(
    mapSides((side) => pages[side].marks),
    free,
    leeway,
  );
  const isCarried = new Set(carried.flatMap(({ original, candidate }) => [original, candidate]));
  const unchanged = inPlace.filter((each) => {
    const isKept = SIDES.every((side) => !isCarried.has(each[side]));
    if (!isKept) for (const side of SIDES) free[side].add(each[side]);
    return isKept;
  });
  for (const each of carried) claim(marksOfLink(each));
  const inWords = differencesOfWords(text, pages, free, leeway);
  for (const { marks } of inWords) claim(marks);
  const changed = carried.concat(link(linkChanged)).map((each) => toFound(marksOfLink(each), each.relation));
  const lone = SIDES.flatMap((side) =>
    [...free[side]].map((mark) =>
      toFound(
        mapSides((each) => (each === side ? [mark] : [])),
        UNMOVED,
      ),
    ),
  );
  return { unchanged, found: inWords.concat(changed, lone) };
}

function alikeTest({ drift, medium }: PairingOptions): Leeway['areAlike'] {
  const known = new Map<DisplayItem[], { other: DisplayItem[]; offset: Point; alike: boolean }>();
  const areAlike = (items: Pair<DisplayItem[]>, offset: Point): boolean => {
    const last = known.get(items.original);
    if (last?.other === items.candidate && sameData(last.offset, offset)) return last.alike;
    const { first, ends } = sharedEnds(items, isNoShift(offset));
    const marks = mapSides((side) => new PageMarks(items[side], EVERYWHERE, medium, first, ends[side]).marks);
    const links = linkUnchanged(marks, { drift, offset, areAlike });
    const alike = SIDES.every((side) => marks[side].length === links.length) && reordered(links).length === 0;
    known.set(items.original, { other: items.candidate, offset, alike });
    return alike;
  };
  return areAlike;
}

function boxesOf({ marks, where }: Found, { sizes, offset }: PairingOptions): Box[] {
  const page = boxOf(sizes.original);

  if (SIDES.some((side) => marks[side].some(mayLieAnywhere))) return [page];
  const own = (side: Side): Box[] =>
    marks[side].length > 1 && marks[side].length < 24
      ? [boundsOf(marks[side].map(({ box }) => box))]
      : marks[side].flatMap(footprintOf);
  return where ?? [...own('original'), ...own('candidate').map((box) => translate(box, opposite(offset)))];
}
