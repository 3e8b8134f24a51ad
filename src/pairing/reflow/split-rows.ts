import { rightOf } from '../../model/box.js';
import type { Word } from '../../model/words.js';
import { isRow, onOneLine } from '../../text/lines.js';

/** The cells to the right of a split one hold at most so many words. */
const ROW_WORDS = 40;

/** Joins the words of consecutive pages. The rest of a table's cell that ran on to the next page goes back to its cell. */
export function joinPages(pages: Word[][]): Word[] {
  const joined = pages.map((words) => [...words]);
  for (const [index, next] of joined.entries()) {
    const last = joined[index - 1];
    const split = last && splitCell(last, next);
    if (split) last.splice(split.end, 0, ...next.splice(0, split.count));
  }
  return joined.flat();
}

/** Where the cell ends among the words of its first page, and how many words of the next are its own. */
function splitCell(last: Word[], next: Word[]): { end: number; count: number } | undefined {
  // The rest may begin with the space at which it was broken off.
  const slack = (next[0]?.box.height ?? 0) / 2;
  const left = (next[0]?.box.x ?? 0) - slack;
  // Its row has a cell further left, and so has the row that follows.
  const row = last.findLastIndex(({ box }) => box.x < left) + 1;
  const start = last[row];
  if (row === 0 || !start || start.box.x > left + 2 * slack || last.length - row > ROW_WORDS) return undefined;
  const right =
    nextColumn([last, next], start) ?? last.find((_, at) => at > row && isRow(last.slice(at - 1, at + 1)))?.box.x;
  if (right === undefined) return undefined;
  const end = last.findIndex(({ box }, at) => at > row && box.x >= right - 1);
  const count = next.findIndex(({ box }) => box.x < left || rightOf(box) > right);
  if (end < 0 || (next[count]?.box.x ?? 0) >= left) return undefined;
  return { end, count: count < 0 ? next.length : count };
}

/** After a cell of several lines, the next cell begins higher up. */
function nextColumn(pages: Word[][], start: Word): number | undefined {
  const starts = pages.flatMap((words) =>
    words.filter(({ box }, at) => {
      const before = words[at - 1]?.box ?? box;
      return box.y < before.y && !onOneLine(before, box) && box.x > rightOf(start.box) && before.x >= start.box.x - 1;
    }),
  );
  return starts.length > 0 ? starts.reduce((least, { box }) => Math.min(least, box.x), Infinity) : undefined;
}
