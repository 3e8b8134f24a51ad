import { type Pair, SIDES } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { isRow, onOneLine, splitLines } from '../../text/lines.js';
import type { TextComparison, WordChange } from '../words.js';

/** Running heads and a table's header may stand between the edge of a page and its running text. */
const EDGE_LINES = 5;
/** When rows of a table move up, by place so many values seem replaced. */
const MANY = 6;

/** Whether the changes on a pair of pages may be text that came from other pages, or went there. */
export function maySpill({ changes, kept }: TextComparison, words: Pair<Word[]>): boolean {
  const edits = changes.filter(({ carried }) => !carried);
  const uneven = edits.filter(isUneven);
  if (edits.length >= MANY) return true;
  if (uneven.length === 0 && edits.length < 2) return false;
  const grows = ({ words }: WordChange): boolean => words.candidate.length > words.original.length;
  const isPushed = kept.some(({ original, candidate }) => !onOneLine(original.box, candidate.box));
  if (isPushed && uneven.some(grows) && !uneven.every(grows)) return true;
  return SIDES.some((side) => {
    const lines = splitLines(words[side].toSorted((a, b) => a.box.y - b.box.y));
    const edges = [...lines.slice(0, EDGE_LINES), ...lines.slice(-EDGE_LINES)];
    const isEdited = (word: Word | undefined, among: WordChange[]): boolean =>
      among.some((edit) => word && edit.words[side].includes(word));
    return edges.some((words) => {
      const line = words.toSorted((a, b) => a.box.x - b.box.x);
      // Text leaves and enters at the ends of lines, and another row has another name and another amount.
      const ends = [line[0], line.at(-1)];
      const isOtherRow = isRow(line) && edits.filter((edit) => line.some((word) => isEdited(word, [edit]))).length > 1;
      return ends.some((word) => isEdited(word, uneven)) || (isOtherRow && isEdited(line[0], edits));
    });
  });
}

/** Words came or went, or a part of one did. */
function isUneven({ original, candidate, words }: WordChange): boolean {
  const isPart =
    original.endsWith('-') || candidate.endsWith('-') || original.endsWith(candidate) || candidate.endsWith(original);
  return isPart || words.original.length !== words.candidate.length || words.original.length >= MANY;
}
