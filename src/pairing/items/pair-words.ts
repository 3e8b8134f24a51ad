import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import type { TextComparison } from '../words.js';
import { isBeyond, type Leeway, type Relation } from './change.js';
import { type Found, isLone, UNMOVED } from './difference.js';
import type { Mark } from './marks.js';
import type { PageMarks } from './page-marks.js';
import { relate } from './relate.js';

/** Glyphs are told by the word, as the words are paired already and say which glyph went where. */
export function differencesOfWords(
  { kept, changes }: Pick<TextComparison, 'kept' | 'changes'>,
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
