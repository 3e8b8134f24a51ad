import type { DisplayItem, Shown } from '../../document/display-list.js';
import { sameItem } from '../../document/same-lists.js';
import { areaOf, type Box, boundsOf, boxOf, clip, grow, type Point, type Size, translate } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { NO_SHIFT, opposite } from '../../raster/shift.js';
import type { KeptWord, TextComparison, WordChange } from '../words.js';
import { type Change, isBeyond, type Leeway, type Relation, ROUNDING } from './change.js';
import { type Link, linkChanged, linkUnchanged, reordered } from './links.js';
import { footprintOf, type Mark } from './marks.js';
import { PageMarks } from './page-marks.js';
import { couldLookAlike } from './paint.js';
import { relate } from './relate.js';

/** Marks in which two lists differ by more than drift. One side has none if they were added or removed. */
export interface Difference extends Relation {
  marks: Pair<Mark[]>;
  /** Where pixels can differ for it. */
  boxes: Box[];
  /** The word that they make up, if it is the same on both sides. */
  word?: KeptWord;
  /** The change of words that they are part of. */
  edit?: WordChange;
  /** Other marks there, which found no equal either, could be the same picture written in another way. */
  redrawn: boolean;
}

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

type Found = Omit<Difference, 'boxes' | 'redrawn'>;

const UNMOVED = { by: NO_SHIFT, moved: false };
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

  const inWords = differencesOfWords(options.text, pages, free, leeway);
  for (const { marks } of inWords) claim(marks);
  const changed = linkChanged(
    mapSides((side) => [...free[side]]),
    leeway,
  );
  for (const link of changed) claim(mapSides((side) => [link[side]]));
  const order: Change = { kind: 'changed', property: 'painting order', weight: 'unsure' };
  const found: Found[] = [
    ...inWords,
    ...changed.map((link) => ({ ...link.relation, marks: mapSides((side) => [link[side]]) })),
    ...reordered(unchanged).map((link) => ({ ...UNMOVED, changes: [order], marks: mapSides((side) => [link[side]]) })),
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
  return {
    differences: visible.map((each) => ({ ...each, boxes: boxesOf(each, options), redrawn: isRedrawn(each) })),
    drifted: unchanged.filter(hasDrifted),
  };
}

/** Whether one side has no marks in it. */
export function isLone({ marks }: Pick<Difference, 'marks'>): boolean {
  return marks.original.length === 0 || marks.candidate.length === 0;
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

/** Glyphs are told by the word, as the words are paired already and say which glyph went where. */
function differencesOfWords(
  { kept, changes }: PairingOptions['text'],
  pages: Pair<PageMarks>,
  free: Pair<Set<Mark>>,
  leeway: Leeway,
): Found[] {
  if (SIDES.every((side) => free[side].size === 0)) return [];
  const marksIn = (side: Side, words: Word[]): Mark[] =>
    words.flatMap(({ glyphs = [] }) => glyphs.flatMap((place) => pages[side].glyph(place) ?? []));
  const edits = changes.flatMap((edit): Found[] => {
    const marks = mapSides((side) => marksIn(side, edit.words[side]).filter((mark) => free[side].has(mark)));
    return SIDES.some((side) => marks[side].length > 0) ? [{ ...UNMOVED, changes: [], marks, edit }] : [];
  });
  const restyled = kept.flatMap((word): Found[] => {
    const marks = mapSides((side) => marksIn(side, [word[side]]));
    if (SIDES.every((side) => marks[side].every((mark) => !free[side].has(mark)))) return [];
    if (isLone({ marks })) return [{ ...UNMOVED, changes: [], marks, word }];
    return [{ ...relateWords(marks, leeway), marks, word }];
  });
  return [...edits, ...restyled];
}

function relateWords({ original, candidate }: Pair<Mark[]>, leeway: Leeway): Relation {
  const inStep = original.length === candidate.length;
  const relations = original
    .slice(0, inStep ? undefined : 1)
    .flatMap((mark, index) => relate(mark, candidate[index] as Mark, leeway) ?? []);
  const [first = { ...UNMOVED, changes: [] }] = relations;
  const changes = [
    ...new Map(
      relations.flatMap((relation) => relation.changes).map((change) => [JSON.stringify(change), change]),
    ).values(),
  ];
  const respaced = relations.some(({ by }) => isBeyond(by, { ...leeway, offset: first.by }));
  if (changes.every(({ kind }) => kind === 'colour')) {
    if (!inStep) changes.push({ kind: 'font', property: 'ligatures or accents', weight: 'unsure' });
    else if (respaced) changes.push({ kind: 'moved', property: 'letter spacing', weight: 'likely' });
  }
  const mover = relations.find(({ moved }) => moved);
  return { by: (respaced ? first : (mover ?? first)).by, moved: respaced ? first.moved : mover !== undefined, changes };
}

function redrawnTest(found: Found[], pages: Pair<PageMarks>): (difference: Found) => boolean {
  const isLoose = (each: Found): boolean =>
    isLone(each) || each.changes.some(({ kind }) => kind === 'shape' || kind === 'image');
  const loose = mapSides((side) => {
    const marks = found
      .filter(isLoose)
      .flatMap((each) =>
        each.marks[side].filter((mark) => !pages[side].isHidden(mark)).map((mark) => ({ mark, each })),
      );
    return indexBoxes(marks, ({ mark }) => grow(mark.box, ROUNDING));
  });
  const hasStandIn = (difference: Found, side: Side, mark: Mark): boolean =>
    loose[otherSide(side)](mark.box).some(({ mark: other, each }) => {
      if (each === difference || !couldLookAlike(mark, other) || (!isLone(each) && !isLone(difference))) return false;
      // What only crosses a paired mark cannot stand in for it.
      return (
        isLone(difference) ||
        areaOf(clip(grow(other.box, ROUNDING), mark.box)) > areaOf(mark.box) / 4 ||
        isLoose(difference)
      );
    });
  return (difference) =>
    SIDES.some((side) => difference.marks[side].some((mark) => hasStandIn(difference, side, mark)));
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
