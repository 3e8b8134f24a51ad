import { rightOf } from '../../model/box.js';
import type { Word } from '../../model/words.js';
import { onOneLine } from '../../text/lines.js';
import { type Turn, upright } from '../geometry.js';
import { typicalWidth } from './widths.js';

export const TURNS: Turn[] = [0, 1, 2, 3];

/** A word of at least this many ems is plainly longer than it is high. */
const LONG_WORD = 1.7;
/** A wider gap, in ems, is a tab or a gutter. */
const WIDEST_SPACE = 1.3;

export interface UprightWord extends Word {
  listed: Word;
}

/** Sorts words by the way in which they run, and sets them upright. Poppler lists them in reading order. */
export function byTurn(words: Word[]): UprightWord[][] {
  const own = words.map((word, index) => {
    const fitting = TURNS.filter((turn) => !isLong(word) || liesAlong(word, turn));
    return fitting.find((turn) => continues(words[index - 1], word, turn) || continues(word, words[index + 1], turn));
  });
  const votes = TURNS.map((turn) => own.filter((each) => each === turn).length);
  const likeliest = TURNS.toSorted((a, b) => (votes[b] as number) - (votes[a] as number));
  const groups = TURNS.map((): UprightWord[] => []);
  for (const [index, word] of words.entries()) {
    const turn = own[index] ?? likeliest.find((each) => !isLong(word) || liesAlong(word, each)) ?? 0;
    groups[turn]?.push({ text: word.text, box: upright(word.box, turn), listed: word });
  }
  return groups;
}

/** Whether one upright word comes next after another on its line. */
export function follows(first: Word, second: Word): boolean {
  const [before, after] = [first.box, second.box];
  const [gap, height] = [after.x - rightOf(before), Math.max(before.height, after.height)];
  if (!onOneLine(before, after) || after.x <= before.x || gap <= -height / 2) return false;
  // The boxes of some fonts are much lower than an em.
  return gap < WIDEST_SPACE * height || (gap < 2 * height && gap < WIDEST_SPACE * Math.max(emOf(first), emOf(second)));
}

function emOf({ text, box }: Word): number {
  return box.width / typicalWidth(text);
}

/** Short words down a column look like a turned line, so only a long one can vouch for that. */
function continues(before: Word | undefined, after: Word | undefined, turn: Turn): boolean {
  if (!before || !after) return false;
  const vouched = turn === 0 || [before, after].some((word) => isLong(word) && liesAlong(word, turn));
  const plausible = [before, after].every((word) => !isLong(word) || liesAlong(word, turn));
  const turned = ({ text, box }: Word): Word => ({ text, box: upright(box, turn) });
  return vouched && plausible && follows(turned(before), turned(after));
}

function isLong({ text }: Word): boolean {
  return typicalWidth(text) >= LONG_WORD;
}

function liesAlong({ box }: Word, turn: Turn): boolean {
  return box.width >= box.height === (turn % 2 === 0);
}
