import { mapSides, type Pair } from '../../model/sides.js';
import { hashText } from '../hashes.js';
import { keyOf, readAlike, type Token } from '../tokens.js';
import { type Gap, gapsBetween, keptIn, type Texts, tokensIn } from './gaps.js';
import { findPassages, type Passage } from './moves.js';
import type { Kept } from './stream-diff.js';

export interface Edit extends Gap {
  /** The passage that it lies in. */
  move?: Passage;
}

export interface TextDiff extends Texts {
  /** What is in the same order on both sides. */
  inOrder: Kept[];
  /** With what the passages keep. */
  kept: Kept[];
  /** In the candidate's order. */
  edits: Edit[];
  /** The same letters, cut into other words. */
  respaced: Gap[];
  moves: Passage[];
}

/** Compares two running texts. The `fences` are tokens that are known to be partners. */
export function diffTexts(tokens: Pair<Token[]>, fences: Pair<number>[] = []): TextDiff {
  const texts = toTexts(tokens);
  const whole = mapSides((side) => ({ from: 0, to: tokens[side].length }));
  const inOrder = [...fences, undefined].flatMap((fence, index) => {
    const from = mapSides((side) => (fences[index - 1]?.[side] ?? -1) + 1);
    const stretch = mapSides((side) => ({ from: from[side], to: fence?.[side] ?? whole[side].to }));
    return keptIn(texts, stretch).concat(fence ? { ...fence, count: 1 } : []);
  });
  const { passages, rest } = findPassages(gapsBetween(inOrder, whole), texts);
  const inside = passages.flatMap((passage) =>
    gapsBetween(passage.kept, passage).map((gap): Edit => ({ ...gap, ...(passage.moved && { move: passage }) })),
  );
  const edits: Edit[] = [];
  const respaced: Gap[] = [];
  for (const gap of [...rest, ...inside].flatMap((each) => partRespaced(each, texts)))
    (isRespaced(gap, texts) ? respaced : edits).push(gap);
  return {
    ...texts,
    inOrder,
    kept: inOrder.concat(passages.flatMap(({ kept }) => kept)),
    edits: edits.sort((a, b) => a.candidate.from - b.candidate.from || a.candidate.to - b.candidate.to),
    respaced,
    moves: passages.filter(({ moved }) => moved),
  };
}

export function toTexts(tokens: Pair<Token[]>): Texts {
  return { tokens, hashes: mapSides((side) => Int32Array.from(tokens[side], (token) => hashText(keyOf(token)))) };
}

function isRespaced(gap: Gap, texts: Texts): boolean {
  const { original, candidate } = tokensIn(texts, gap);
  return readAlike(original, candidate);
}

/** A word that a line breaks at a slash or a dash is no part of the edit beside it. */
function partRespaced(edit: Edit, texts: Texts): Edit[] {
  const { original: a, candidate: b } = edit;
  if (isRespaced(edit, texts)) return [edit];
  for (const [p, q] of [
    [1, 2],
    [2, 1],
  ] as const) {
    if (a.to - a.from < p || b.to - b.from < q) continue;
    for (const [i, j, alike] of [
      [a.from + p, b.from + q, 0],
      [a.to - p, b.to - q, 1],
    ] as const) {
      const parts = [
        { ...edit, original: { from: a.from, to: i }, candidate: { from: b.from, to: j } },
        { ...edit, original: { from: i, to: a.to }, candidate: { from: j, to: b.to } },
      ] as const;
      if (isRespaced(parts[alike], texts)) return parts.flatMap((part) => partRespaced(part, texts));
    }
  }
  return [edit];
}
