import type { Point } from '../../model/box.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import { glyphPlaces, type Word } from '../../model/words.js';
import { NO_SHIFT } from '../../raster/shift.js';
import type { TextComparison } from '../words.js';
import { type Change, isBeyond, isRespelt, type Leeway, type Relation } from './change.js';
import { type Found, isLone, toFound, UNMOVED } from './difference.js';
import { linkUnchanged, marksOfLink } from './links.js';
import type { Mark } from './marks.js';
import type { PageMarks } from './page-marks.js';
import { relate } from './relate.js';

const RESPACED: Change = { kind: 'moved', property: 'letter spacing', weight: 'likely' };
const RECOMPOSED: Change = { kind: 'font', property: 'ligatures or accents', weight: 'unsure' };

/** Glyphs are told by the word, as the words are paired already and say which glyph went where. */
export function differencesOfWords(
  { kept, changes }: Pick<TextComparison, 'kept' | 'changes'>,
  pages: Pair<PageMarks>,
  free: Pair<Set<Mark>>,
  leeway: Leeway,
): Found[] {
  if (SIDES.every((side) => free[side].size === 0)) return [];
  const marksIn = (side: Side, words: Word[]): Mark[] =>
    words.flatMap((word) => glyphPlaces(word).flatMap((place) => pages[side].glyph(place) ?? []));
  const edits = changes.flatMap((edit): Found[] => {
    const all = mapSides((side) => marksIn(side, edit.words[side]).filter((mark) => free[side].has(mark)));
    // The same outline in the same place is no edit, whatever it reads as.
    const links = linkUnchanged(all, leeway, isRespelt);
    const linked = new Set(links.flatMap(({ original, candidate }) => [original, candidate]));
    const marks = mapSides((side) => all[side].filter((mark) => !linked.has(mark)));
    const same = links.map((link): Found => toFound(marksOfLink(link), link.relation));
    return SIDES.some((side) => marks[side].length > 0) ? [toFound(marks, UNMOVED, undefined, edit), ...same] : same;
  });
  const restyled = kept.flatMap((word): Found[] => {
    const marks = mapSides((side) => marksIn(side, [word[side]]));
    if (SIDES.every((side) => marks[side].every((mark) => !free[side].has(mark)))) return [];
    return [toFound(marks, isLone({ marks }) ? UNMOVED : relateGlyphs(marks, leeway), [word])];
  });
  return [...edits, ...restyled];
}

/** How a word stands to its other, given how far each of its glyphs went and what changed in any of them. */
export function relateWord(steps: Point[], changes: Change[], leeway: Leeway): Relation {
  const first = steps[0] ?? NO_SHIFT;
  const along = { drift: leeway.drift, offset: first };
  const mover = steps.find((step) => isBeyond(step, leeway));
  if (!mover || !steps.some((step) => isBeyond(step, along)))
    return { by: mover ?? first, moved: mover !== undefined, changes };
  const isUnexplained = changes.every(({ kind }) => kind === 'colour');
  return { by: first, moved: mover === first, changes: isUnexplained ? [...changes, RESPACED] : changes };
}

function relateGlyphs({ original, candidate }: Pair<Mark[]>, leeway: Leeway): Relation {
  const inStep = original.length === candidate.length;
  const relations = original
    .slice(0, inStep ? undefined : 1)
    .flatMap((mark, index) => relate(mark, candidate[index] as Mark, leeway) ?? []);
  const all = relations.flatMap((relation) => relation.changes);
  const changes = all.filter((change, index) => all.findIndex((other) => sameData(other, change)) === index);
  if (!inStep && changes.every(({ kind }) => kind === 'colour')) changes.push(RECOMPOSED);
  return relateWord(
    relations.map(({ by }) => by),
    changes,
    leeway,
  );
}
