import type { DisplayItem, GlyphRun, GlyphShape } from '../../document/display-list.js';
import type { Box } from '../../model/box.js';
import { mapSides, type Pair, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import type { KeptWord } from '../words.js';
import type { Change, Leeway, Relation } from './change.js';
import type { Found } from './difference.js';
import { hasDrifted, type Link } from './links.js';
import { type GlyphMark, glyphMark } from './marks.js';
import { relateWord } from './pair-words.js';
import { relate } from './relate.js';
import { fontChanges } from './relate-glyphs.js';

/** Some glyphs that follow each other in one run. */
interface Span {
  run: GlyphRun;
  item: number;
  from: number;
  count: number;
}

export interface WholeWords {
  /** Those that at most drifted, and of them those that did. */
  unchanged: Link[];
  drifted: Link[];
  found: Found[];
  /** For each item, which of its glyphs are in these words. */
  taken: Pair<Map<number, Uint8Array>>;
}

/** Pairs, each as one mark, the words that both sides write glyph for glyph alike. Most of a page's glyphs are in such. */
export function pairWholeWords(
  kept: KeptWord[],
  items: Pair<DisplayItem[]>,
  isOpen: (side: Side, item: number) => boolean,
  pages: Pair<Box>,
  leeway: Leeway,
): WholeWords {
  const words: WholeWords = { unchanged: [], drifted: [], found: [], taken: mapSides(() => new Map()) };
  const spanOf = (word: Word, side: Side): Span | undefined => {
    const [first] = word.glyphs ?? [];
    const run = first && isOpen(side, first.item) ? items[side][first.item] : undefined;
    if (!first || run?.kind !== 'glyphs' || !word.glyphs) return undefined;
    const { item, index: from } = first;
    const isWhole = word.glyphs.every(
      (place, step) => place.item === item && place.index === from + step && run.glyphs[place.index]?.placed,
    );
    return isWhole && !words.taken[side].get(item)?.[from] ? { run, item, from, count: word.glyphs.length } : undefined;
  };
  const take = ({ run, item, from, count }: Span, taken: Map<number, Uint8Array>): void => {
    taken.set(item, (taken.get(item) ?? new Uint8Array(run.glyphs.length)).fill(1, from, from + count));
  };
  for (const word of kept) {
    const a = spanOf(word.original, 'original');
    const b = a && spanOf(word.candidate, 'candidate');
    if (!a || !b || a.count !== b.count) continue;
    const original = glyphMark(a.run, a.item, a.from, a.count, pages.original);
    const candidate = glyphMark(b.run, b.item, b.from, b.count, pages.candidate);
    if (!original || !candidate || original.clips.length + candidate.clips.length > 0) continue;
    take(a, words.taken.original);
    take(b, words.taken.candidate);
    const { relation, isEqual } = relateSpans(a, b, { original, candidate }, leeway);
    if (relation.moved || relation.changes.length > 0) {
      const { by, moved, changes } = relation;
      words.found.push({ by, moved, changes, marks: { original: [original], candidate: [candidate] }, word });
      continue;
    }
    const link = { original, candidate, relation };
    words.unchanged.push(link);
    if (!isEqual || hasDrifted(link)) words.drifted.push(link);
  }
  return words;
}

/** The marks stand for the first glyphs. The others have the same style, so only their shapes and places are left. */
function relateSpans(
  a: Span,
  b: Span,
  marks: Pair<GlyphMark>,
  leeway: Leeway,
): { relation: Relation; isEqual: boolean } {
  const first = relate(marks.original, marks.candidate, leeway) as Relation;
  const steps = [first.by];
  let { changes } = first;
  let isEqual = true;
  for (let step = 1; step < a.count; step++) {
    const [i, j] = [a.from + step, b.from + step];
    const [before, after] = [a.run.glyphs[i] as GlyphShape, b.run.glyphs[j] as GlyphShape];
    const x = (b.run.places[2 * j] as number) - (a.run.places[2 * i] as number);
    const y = (b.run.places[2 * j + 1] as number) - (a.run.places[2 * i + 1] as number);
    steps.push({ x, y });
    isEqual &&= x === 0 && y === 0 && before.id === after.id;
    if (before.id === after.id || changes.some(isOtherGlyph)) continue;
    const font = fontChanges(before, after, a.run.font, b.run.font);
    if (font.length > 0) changes = [...changes.filter(({ property }) => property !== font[0]?.property), ...font];
  }
  return { relation: relateWord(steps, changes, leeway), isEqual };
}

function isOtherGlyph({ kind, property, weight }: Change): boolean {
  return kind === 'font' && property.startsWith('font') && weight !== 'unsure';
}
