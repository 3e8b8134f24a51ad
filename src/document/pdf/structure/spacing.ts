import type { Point } from '../../../model/box.js';

/** Where some text starts and ends in user space, and one em along its baseline. */
export interface Placed {
  start: Point;
  end: Point;
  em: Point;
}

export type Gap = 'none' | 'word' | 'line';

/** In ems. Kerning stays below the first, and a squeezed space above it. */
export const WORD_GAP = 0.15;
const LINE_GAP = 0.6;

/** Scripts that put no space where a line breaks, and their punctuation. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;
/** A line may break after the hyphen, dash or slash within a word. */
const BREAK_WITHIN_WORD = /\S[\p{Pd}\u00ad/]/u;
const LIGATURES = /[\ufb00-\ufb06]/g;

/** What a reader sees between two pieces of text. Content streams need not hold their spaces. */
export function gapBetween(before: Placed, after: Placed): Gap {
  const { em } = before;
  if (Math.abs(along({ x: -em.y, y: em.x }, before.end, after.start)) > LINE_GAP) return 'line';
  // Right-to-left text goes on to the left of what came before. An accent steps back over its letter.
  const distance = Math.max(along(em, before.end, after.start), along(em, after.end, before.start));
  return distance > WORD_GAP ? 'word' : 'none';
}

/** How far it is from one point to another, in ems along a baseline. */
export function along({ x, y }: Point, from: Point, to: Point): number {
  return ((to.x - from.x) * x + (to.y - from.y) * y) / (x * x + y * y);
}

/** The text of pieces in reading order, the same wherever its lines break. */
export function joinPieces(pieces: (Placed & { text: string; page: number })[]): string {
  const parts = pieces.map((piece, index) => {
    const before = pieces[index - 1];
    if (!before) return piece.text;
    const gap = before.page === piece.page ? gapBetween(before, piece) : 'line';
    const isUnspaced = UNSPACED.test(before.text.slice(-1)) && UNSPACED.test(piece.text.charAt(0));
    const runsOn = isUnspaced || BREAK_WITHIN_WORD.test(before.text.slice(-2));
    return gap === 'none' || (gap === 'line' && runsOn) ? piece.text : ` ${piece.text}`;
  });
  const spelt = parts.join('').replace(LIGATURES, (ligature) => ligature.normalize('NFKC'));
  return spelt.replace(/[ \t\r\n]+/g, ' ').trim();
}
