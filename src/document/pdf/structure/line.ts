import type { Point } from '../../../model/box.js';
import { along, type Placed, WORD_GAP } from './spacing.js';

/** Glyphs that were shown in one go. */
export interface Fragment extends Placed {
  glyphs: string[];
}

/** Letters set this far apart, in ems, over at least so many glyphs, are a spaced word and not separate ones. */
const TRACKING = { most: 0.6, glyphs: 5 };

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** The text of one line as a reader takes it, in whatever order and in however many goes it was drawn. */
export function readLine(fragments: [Fragment, ...Fragment[]]): Placed & { text: string } {
  const [{ start, end, em }] = fragments;
  const offset = (point: Point): number => along(em, start, point);
  let key = 0;
  const spans = fragments.map((fragment) => {
    const [from, to] = [offset(fragment.start), offset(fragment.end)];
    // A mark without width stays behind its letter.
    if (to !== from) key = from;
    return { fragment, from, to, key };
  });
  spans.sort((a, b) => a.key - b.key);

  let [reached, furthest] = [-Infinity, end];
  const gaps = new Float64Array(spans.length);
  spans.forEach(({ fragment, from, to }, index) => {
    if (index > 0) gaps[index] = from - reached;
    if (to > reached) [reached, furthest] = [to, fragment.end];
  });
  const wordGap = WORD_GAP + trackingOf(fragments, gaps);
  const glyphs: string[] = [];
  spans.forEach(({ fragment }, index) => {
    if ((gaps[index] as number) > wordGap) glyphs.push(' ');
    for (const glyph of fragment.glyphs) glyphs.push(glyph);
  });
  return { text: inReadingOrder(glyphs), start: spans[0]?.fragment.start ?? start, end: furthest, em };
}

/** The usual gap between two glyphs, if most of them have one. */
function trackingOf(fragments: Fragment[], gaps: Float64Array): number {
  const glyphs = fragments.reduce((sum, fragment) => sum + fragment.glyphs.length, 0);
  if (glyphs < TRACKING.glyphs || gaps.length < glyphs * 0.75) return 0;
  const median = gaps.toSorted()[gaps.length >> 1] ?? 0;
  return median > 0 && median < TRACKING.most ? median : 0;
}

/** Glyphs as they stand from left to right, put in the order in which they are read. */
export function inReadingOrder(glyphs: string[]): string {
  const text = glyphs.join('');
  if (!RIGHT_TO_LEFT.test(text)) return text;
  const classes = glyphs.map(directionOf).join('');
  const letters = classes.replace(/[^LR]/g, '');
  const isMostlyRight = letters.replaceAll('L', '').length * 2 >= letters.length;
  const startsAtRight = letters.endsWith('R') && (letters.startsWith('R') || isMostlyRight);
  const ordered = [...glyphs];
  const flip = (from: number, length: number): void => {
    const flipped = ordered.slice(from, from + length).reverse();
    for (const [index, glyph] of flipped.entries()) ordered[from + index] = glyph;
  };
  // Each flipped stretch keeps its numbers and its Latin words the right way round.
  for (const { index, 0: stretch } of classes.matchAll(startsAtRight ? /.+/g : /R(?:[^L]*R)?/g)) {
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
