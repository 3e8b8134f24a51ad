import { areaOf, type Box, bottomOf, boxOf, contains, grow, type Size } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import type { Rows } from '../model/frames.js';
import { addGlyph, type GlyphSpan, type Word } from '../model/words.js';
import { normaliseWords } from '../text/normalise.js';
import type { DisplayItem, DisplayList, GlyphRun, GlyphShape, Shown } from './display-list.js';
import { roughBounds } from './item-bounds.js';
import { ASCENT, styleOf, WordBuilder } from './word-builder.js';

/**
 * The words that a page shows in one medium, at any angle, in the order in which they are painted. With `rows`, level
 * text is read only there.
 */
export function wordsOfList({ items }: DisplayList, page: Size, medium: keyof Shown = 'drawn', rows?: Rows): Word[] {
  const builder = new WordBuilder(grow(boxOf(page), 0.01));
  const wanted = { ...boxOf(page), ...rows };
  items.forEach((run, item) => {
    if (run.kind !== 'glyphs' || !run.context.shown[medium]) return;
    if (!rows || !isLevel(run)) builder.read(run, item, -Infinity, Infinity);
    else if (!run.actual && liesOutside(roughBounds(run, wanted), rows)) builder.endWord();
    else builder.read(run, item, rows.y, bottomOf(wanted));
  });
  builder.endWord();
  return normaliseWords(builder.words);
}

export function isLevel({ matrix, font }: GlyphRun): boolean {
  return matrix[1] === 0 && !font.vertical;
}

/** Ties words that Poppler read to the glyphs whose middles lie in their boxes. */
export function withGlyphs(words: Word[], { items }: DisplayList): Word[] {
  const tied = words.map((word): Word & { spans: GlyphSpan[] } => ({ ...word, spans: [] }));
  const around = indexBoxes(tied, ({ box }) => box);
  let word: (typeof tied)[number] | undefined;
  for (const [item, run] of items.entries()) {
    if (run.kind !== 'glyphs' || !run.context.shown.drawn) continue;
    const { 0: a, 1: b, 2: c, 3: d } = run.matrix;
    for (let index = 0; index < run.glyphs.length; index++) {
      const half = (run.glyphs[index] as GlyphShape).advance / 2;
      const x = (run.places[2 * index] as number) + a * half + (c * ASCENT) / 4;
      const y = (run.places[2 * index + 1] as number) + b * half + (d * ASCENT) / 4;
      // Most glyphs lie in the word of the one before.
      if (index === 0 || !word || !contains(word.box, { x, y }))
        [word] = around(grow({ x, y, width: 0, height: 0 }, 0.01)).sort((p, q) => areaOf(p.box) - areaOf(q.box));
      if (!word) continue;
      if (word.spans.length === 0) word.style = styleOf(run);
      addGlyph(word.spans, item, index);
    }
  }
  return tied;
}

/** Whether the list knows the text of a page as well as Poppler does. */
export function hasAllText({ items, gaps }: DisplayList): boolean {
  const isKnown = (item: DisplayItem): boolean =>
    item.kind === 'glyphs'
      ? item.glyphs.every(({ placed, text }) => placed && text !== '')
      : item.kind !== 'annotation' || !['Widget', 'FreeText'].includes(item.context.annotation ?? '');
  return gaps.length === 0 && items.every(isKnown);
}

function liesOutside(box: Box, { y, height }: Rows): boolean {
  return box.y > y + height || bottomOf(box) < y;
}
