import { diffArrays } from 'diff';
import type { Span } from '../../document/snapshot/spans.js';
import type { WordSetting } from '../../model/report.js';
import { mapSides, type Pair } from '../../model/sides.js';

/** Words that were replaced, added or removed. All that lies between two hunks is the same on both sides. */
export type Hunk = Pair<Span>;

export type Redline = Pair<string> & Pick<WordSetting, 'context'>;

/** Past this many edited words and spaces, a paragraph reads better as rewritten. */
const MAX_EDITS = 200;
const CONTEXT_CHARACTERS = 30;
/** In scripts that are written without spaces, each character counts as a word. */
const TOKEN = /\s+|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+/gu;

export function findHunks(texts: Pair<string>): Hunk[] {
  if (texts.original === texts.candidate) return [];
  const tokens = mapSides((side): string[] => texts[side].match(TOKEN) ?? []);
  const runs = diffArrays(tokens.original, tokens.candidate, { maxEditLength: MAX_EDITS });
  if (!runs) return [mapSides((side): Span => [0, texts[side].length])];
  const hunks: Hunk[] = [];
  const at = { original: 0, candidate: 0 };
  let open: Hunk | undefined;
  for (const { added, removed, value } of runs) {
    const text = value.join('');
    if (!open && (added || removed)) {
      open = mapSides((side): Span => [at[side], at[side]]);
      hunks.push(open);
    }
    if (!added) at.original += text.length;
    if (!removed) at.candidate += text.length;
    if (open && (added || removed)) [open.original[1], open.candidate[1]] = [at.original, at.candidate];
    // A space that both sides share does not end an edit.
    else if (text.trim() !== '') open = undefined;
  }
  return hunks;
}

export function describeHunk(texts: Pair<string>, hunk: Hunk): Redline {
  const exact = mapSides((side) => texts[side].slice(...hunk[side]));
  const trimmed = mapSides((side) => exact[side].replace(/^ | $/g, ''));
  const [start, end] = hunk.candidate;
  const before = texts.candidate.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const after = texts.candidate.slice(end, end + CONTEXT_CHARACTERS);
  // A word that the limit cut is left out, unless it is the only one.
  const context = {
    before: (start > CONTEXT_CHARACTERS ? before.replace(/^\S*\s(?=\s*\S)/, '') : before).trim(),
    after: (end + CONTEXT_CHARACTERS < texts.candidate.length ? after.replace(/(?<=\S\s*)\s\S*$/, '') : after).trim(),
  };
  return { ...(trimmed.original === trimmed.candidate ? exact : trimmed), context };
}

/** How many unedited characters lie before a place in the text: the same on both sides for a place that stayed. */
export function rankOf(place: number, edited: Span[]): number {
  return edited.reduce((rank, [start, end]) => rank - Math.max(0, Math.min(end, place) - start), place);
}
