import { boundsOf, roundBox } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { DocumentTextChange, Paragraph, TextMove, TextRun, WordPlace, WordSetting } from '../../model/report.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { AROUND, contextOf, gapBetween } from '../../text/context.js';
import type { Edit, TextDiff } from '../../text/diff/diff.js';
import { type Gap, lengthOf, type Span, tokensIn } from '../../text/diff/gaps.js';
import { placesOf, readOut } from '../../text/lines.js';
import { OPENS, type Token, wordsIn } from '../../text/tokens.js';
import { compareWords } from '../words.js';
import { type Flow, isFence, pageOf } from './flow.js';
import { sortFurniture } from './furniture.js';

export function describeEdit(edit: Edit, diff: TextDiff): DocumentTextChange {
  const words = mapSides((side) => wordsIn(tokensIn(diff, edit)[side]));
  const move = edit.move && { move: diff.moves.indexOf(edit.move) + 1 };
  const [lacking] = SIDES.filter((side) => words[side].length === 0);
  const gap =
    lacking &&
    gapBetween(
      diff.tokens[lacking][edit[lacking].from - 1]?.words.at(-1),
      diff.tokens[lacking][edit[lacking].from]?.words[0],
    );
  return { ...changeOf(words), context: contextAt(edit, diff), ...(gap && { gap }), ...move };
}

export function describeMoves(diff: TextDiff): TextMove[] {
  return diff.moves.map((move, index) => {
    const words = mapSides((side) => wordsIn(tokensIn(diff, move)[side]));
    const places = mapSides((side) => placesOf(words[side]));
    return { id: index + 1, text: readOut(words.candidate), context: contextAt(move, diff), places };
  });
}

/** What changed in the running heads of these pairs of pages. The same change on many is listed once. */
export function furnitureChanges({ sheets }: Flow, pairs: Pair<number>[]): DocumentTextChange[] {
  const all = pairs.flatMap((pages) => {
    const sorted = sortFurniture(mapSides((side) => sheets[side].get(pages[side])));
    const { changes } = compareWords(mapSides((side) => sorted[side].compared));
    // A page number that only follows its page is an effect, and is told on that page.
    const isRenumbered = (change: Pair<string>): boolean =>
      Number(change.candidate || NaN) - Number(change.original || NaN) === pages.candidate - pages.original &&
      pages.candidate !== pages.original;
    return changes
      .filter((change) => !change.carried && !isRenumbered(change))
      .map(({ words, context }) => ({ ...changeOf(words), context }));
  });
  return [...groupBy(all, ({ original, candidate }) => `${original}\n${candidate}`).values()].map((alike) => ({
    ...(alike[0] as DocumentTextChange),
    places: mapSides((side) => alike.flatMap(({ places }) => places?.[side] ?? [])),
  }));
}

/** The candidate's text, with what is gone from it at the places where it stood. */
export function runningText(diff: TextDiff): Paragraph[] {
  const { tokens, edits, moves } = diff;
  const kinds = tokens.candidate.map((): Pick<TextRun, 'kind' | 'move'> => ({ kind: 'kept' }));
  const idOf = (move: Edit['move']): Pick<TextRun, 'move'> => (move ? { move: moves.indexOf(move) + 1 } : {});
  for (const move of moves) kinds.fill({ kind: 'moved here', ...idOf(move) }, move.candidate.from, move.candidate.to);
  for (const { candidate, move } of edits)
    kinds.fill({ kind: 'inserted', ...idOf(move) }, candidate.from, candidate.to);
  const gone = [
    ...edits.map(({ original, candidate, move }) => ({
      at: candidate.from,
      original,
      kind: 'deleted' as const,
      ...idOf(move),
    })),
    ...moves.map((move) => ({ at: move.leftAt, original: move.original, kind: 'moved away' as const, ...idOf(move) })),
  ];
  const goneBefore = groupBy(
    gone.sort((a, b) => a.original.from - b.original.from),
    ({ at }) => at,
  );

  const paragraphs: (Pick<TextRun, 'kind' | 'move'> & { tokens: Token[] })[][] = [[]];
  const add = (token: Token, label: Pick<TextRun, 'kind' | 'move'>, opens: boolean): void => {
    if (opens || isFence(token)) paragraphs.push([]);
    const last = paragraphs.at(-1)?.at(-1);
    if (last?.kind === label.kind && last.move === label.move && pageOf(last.tokens[0] as Token) === pageOf(token))
      last.tokens.push(token);
    else if (!isFence(token)) paragraphs.at(-1)?.push({ ...label, tokens: [token] });
  };
  const opensAt = (side: Side, at: number): boolean => (tokens[side][at]?.opens ?? OPENS.paragraph) >= OPENS.paragraph;
  for (let index = 0; index <= tokens.candidate.length; index++) {
    let opens = opensAt('candidate', index);
    for (const { at: _, original, ...label } of goneBefore.get(index) ?? []) {
      for (let at = original.from; at < original.to; at++)
        add(tokens.original[at] as Token, label, opensAt('original', at));
      // Words that replace the first of a paragraph follow them in it.
      if (lengthOf(original) > 0 && opensAt('original', original.from)) opens &&= opensAt('original', original.to);
    }
    const token = tokens.candidate[index];
    if (token) add(token, kinds[index] as Pick<TextRun, 'kind'>, opens);
  }
  return paragraphs
    .filter((runs) => runs.length > 0)
    .map((runs) => ({
      runs: runs.map(({ tokens, ...label }) => ({
        ...label,
        text: readOut(wordsIn(tokens)),
        ...firstPlace(wordsIn(tokens)),
      })),
    }));
}

function changeOf(words: Pair<Word[]>): DocumentTextChange {
  return {
    ...mapSides((side) => readOut(words[side])),
    original_page: words.original[0]?.page ?? null,
    candidate_page: words.candidate[0]?.page ?? null,
    box: firstPlace(words.candidate.length > 0 ? words.candidate : words.original).box,
    places: mapSides((side) => placesOf(words[side])),
  };
}

function firstPlace(words: Word[]): WordPlace {
  const page = words[0]?.page as number;
  return { page, box: roundBox(boundsOf(words.filter((word) => word.page === page).map(({ box }) => box))) };
}

function contextAt(gap: Gap, { tokens }: TextDiff): Required<WordSetting>['context'] {
  const side = lengthOf(gap.candidate) > 0 ? 'candidate' : 'original';
  const wordsAt = ({ from, to }: Span): Word[] => wordsIn(tokens[side].slice(Math.max(from, 0), to));
  const { from, to } = gap[side];
  return contextOf(
    wordsAt({ from: from - AROUND, to: from }),
    wordsAt(gap[side]),
    wordsAt({ from: to, to: to + AROUND }),
  );
}
