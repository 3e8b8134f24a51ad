import type { Point } from '../../model/box.js';

/** Where some text starts and ends in user space, and one em along its baseline. */
export interface Placed {
  start: Point;
  end: Point;
  em: Point;
}

export type Gap = 'none' | 'word' | 'line';

/** In ems. Kerning stays below the first, and a squeezed space above it. */
const WORD_GAP = 0.15;
const LINE_GAP = 0.6;

/** Scripts that put no space where a line breaks, and their punctuation. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const LIGATURES = /[\ufb00-\ufb06]/g;

/** What a reader sees between two pieces of text. Content streams need not hold their spaces. */
export function gapBetween(before: Placed, after: Placed): Gap {
  const { x, y } = before.em;
  const along = (from: Point, to: Point): number => ((to.x - from.x) * x + (to.y - from.y) * y) / (x * x + y * y);
  const across = ((after.start.y - before.end.y) * x - (after.start.x - before.end.x) * y) / (x * x + y * y);
  if (Math.abs(across) > LINE_GAP) return 'line';
  // Right-to-left text goes on to the left of what came before. An accent steps back over its letter.
  const distance = Math.max(along(before.end, after.start), along(after.end, before.start));
  return distance > WORD_GAP ? 'word' : 'none';
}

/** The text of pieces in reading order, the same wherever its lines break. */
export function joinPieces(pieces: (Placed & { text: string; page: number })[]): string {
  const parts = pieces.map((piece, index) => {
    const before = pieces[index - 1];
    if (!before) return piece.text;
    const gap = before.page === piece.page ? gapBetween(before, piece) : 'line';
    const runsOn = UNSPACED.test(before.text.slice(-1)) && UNSPACED.test(piece.text.charAt(0));
    return gap === 'none' || (gap === 'line' && runsOn) ? piece.text : ` ${piece.text}`;
  });
  const spelt = parts.join('').replace(LIGATURES, (ligature) => ligature.normalize('NFKC'));
  return spelt.replace(/[ \t\r\n]+/g, ' ').trim();
}

/** Glyphs as they stand on a line from left to right, put in the order in which they are read. */
export function inReadingOrder(glyphs: string[]): string {
  const text = glyphs.join('');
  if (!RIGHT_TO_LEFT.test(text)) return text;
  const classes = glyphs.map(directionOf).join('');
  const isMostlyRight = classes.replace(/[^R]/g, '').length >= classes.replace(/[^L]/g, '').length;
  const ordered = [...glyphs];
  const flip = (from: number, length: number): void => {
    for (const [index, glyph] of ordered
      .slice(from, from + length)
      .reverse()
      .entries())
      ordered[from + index] = glyph;
  };
  // Each flipped stretch keeps its numbers and its Latin words the right way round.
  for (const { index, 0: stretch } of classes.matchAll(isMostlyRight ? /.+/g : /R(?:[^L]*R)?/g)) {
    for (const inner of stretch.matchAll(/L(?:[^R]*[LD])?|D+(?:SD+)*/g)) flip(index + inner.index, inner[0].length);
    flip(index, stretch.length);
  }
  return ordered.join('');
}

/** Digit, Right, Left, Separator within a number, or Neutral. */
function directionOf(glyph: string): string {
  if (/\p{Nd}/u.test(glyph)) return 'D';
  if (RIGHT_TO_LEFT.test(glyph)) return 'R';
  if (/\p{L}/u.test(glyph)) return 'L';
  return /[.,:/-]/.test(glyph) ? 'S' : 'N';
}
