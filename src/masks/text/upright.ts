import type { DisplayItem, GlyphRun } from '../../document/display-list.js';
import { type Point, rightOf, translate } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { GlyphSpan, Word } from '../../model/words.js';
import { NO_SHIFT, opposite } from '../../raster/shift.js';
import { onOneLine } from '../../text/lines.js';
import { turn } from '../geometry.js';
import { angleOf, type Glyph, glyphsOf, roomOf } from './glyphs.js';

const NO_SIZE = { width: 0, height: 0 };
const QUARTERS = [0, 90, 180, 270];
/** A word of this many characters is plainly longer than it is high. */
const LONG_WORD = 4;
/** A wider gap, in ems, is a tab or a gutter. */
const WIDEST_SPACE = 1.3;

/** A word, or a part of one, turned so that it runs from left to right. */
export interface Upright extends Pick<Word, 'text' | 'box'> {
  listed: Word;
  angle: number;
  /** None if only the word's box is known. */
  glyphs: Glyph[];
}

/** The words of a page by the angle at which they run. Level ones have only their boxes until `withGlyphs` is asked. */
export interface UprightPage {
  groups: Upright[][];
  withGlyphs(word: Upright): Upright;
}

/** Sets words upright, less the `offset` of their page. */
export function setUpright(words: Word[], items?: DisplayItem[], offset: Point = NO_SHIFT): UprightPage {
  const back = opposite(offset);
  const withGlyphs = (word: Upright): Upright => {
    const glyphs = word.glyphs[0] ? [] : glyphsOf(word.listed, items);
    if (!glyphs[0]) return word;
    const angle = angleOf(glyphs[0].run);
    return { ...word, angle, glyphs, box: translate(roomOf(glyphs, angle), turn({ ...back, ...NO_SIZE }, -angle)) };
  };
  let guesses: number[] | undefined;
  const upright = words.map((listed, index): Upright => {
    const span = listed.spans && longestOf(listed.spans);
    const run = span && (items?.[span.item] as GlyphRun | undefined);
    if (!run) guesses ??= guessAngles(words);
    const angle = run ? angleOf(run) : (guesses?.[index] as number);
    const word = { text: listed.text, box: turn(translate(listed.box, back), -angle), listed, angle, glyphs: [] };
    return angle === 0 ? word : withGlyphs(word);
  });
  return { groups: [...groupBy(upright, ({ angle }) => angle).values()], withGlyphs };
}

/** The box of a word that Poppler read may also hold a glyph of a watermark. */
function longestOf(spans: GlyphSpan[]): GlyphSpan | undefined {
  return spans.reduce<GlyphSpan | undefined>(
    (most, span) => (most && most.count >= span.count ? most : span),
    undefined,
  );
}

/** Whether one upright word comes next after another on its line. */
export function follows(first: Pick<Word, 'text' | 'box'>, second: Pick<Word, 'text' | 'box'>): boolean {
  const [before, after] = [first.box, second.box];
  const [gap, height] = [after.x - rightOf(before), Math.max(before.height, after.height)];
  if (!onOneLine(before, after) || after.x <= before.x || gap <= -height / 2) return false;
  // Poppler's boxes for some fonts are much lower than an em, which is about two characters.
  const em = Math.max((2 * before.width) / first.text.length, (2 * after.width) / second.text.length);
  return gap < WIDEST_SPACE * height || (gap < 2 * height && gap < WIDEST_SPACE * em);
}

/** From boxes alone, which Poppler lists in reading order. */
function guessAngles(words: Word[]): number[] {
  const own = words.map((word, index) =>
    QUARTERS.find((angle) => continues(words[index - 1], word, angle) || continues(word, words[index + 1], angle)),
  );
  const votes = groupBy(own, (angle) => angle);
  const likeliest = QUARTERS.toSorted((a, b) => (votes.get(b)?.length ?? 0) - (votes.get(a)?.length ?? 0));
  return words.map((word, index) => own[index] ?? likeliest.find((angle) => mayRunAt(word, angle)) ?? 0);
}

/** Short words down a column look like a turned line, so only a long one can vouch for that. */
function continues(before: Word | undefined, after: Word | undefined, angle: number): boolean {
  if (!before || !after || !mayRunAt(before, angle) || !mayRunAt(after, angle)) return false;
  const vouched = angle === 0 || Math.max(before.text.length, after.text.length) >= LONG_WORD;
  const turned = ({ text, box }: Word): Word => ({ text, box: turn(box, -angle) });
  return vouched && follows(turned(before), turned(after));
}

function mayRunAt({ text, box }: Word, angle: number): boolean {
  return text.length < LONG_WORD || box.width >= box.height === (angle % 180 === 0);
}
