import type { Comparison } from '../../comparison.js';
import { boxOf } from '../../model/box.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { diffTexts, type TextDiff } from '../../text/diff/diff.js';
import { tokensIn } from '../../text/diff/gaps.js';
import { type Token, toTokens, wordsIn } from '../../text/tokens.js';
import type { Mark } from '../items/marks.js';
import type { Pairing } from '../page-pairs.js';
import { type PageText, readTexts } from '../page-texts.js';
import { bodyOf, findFurniture, type Line, type Sheet } from './furniture.js';
import { findGroups } from './groups.js';
import { carriedTest } from './signatures.js';
import { joinPages } from './split-rows.js';

/** The changed pages of two documents, read as one text. */
export interface Flow {
  diff: TextDiff;
  sheets: Pair<Map<number, Sheet>>;
  /** Pages among which the same text is broken differently. */
  groups: Pair<number[]>[];
  isCarried(mark: Mark): boolean;
}

/** Pages between two that did not change. */
type Stretch = Pair<Sheet[]>;

/** Undefined if a page cannot be read. `isSame` tells the linked pages that need no reading, and `isWanted` the pages that count. */
export async function readFlow(
  pairing: Pairing,
  isSame: (pages: Pair<number>) => boolean,
  isWanted: (side: Side, page: number) => boolean,
  comparison: Comparison,
): Promise<Flow | undefined> {
  const unread = pairing.between(pairing.inOrder().filter(isSame), isWanted);
  const texts = await readTexts(
    mapSides((side) => unread.flatMap((pages) => pages[side])),
    comparison,
  );
  if (SIDES.some((side) => texts[side].some(({ isRead }) => !isRead))) return undefined;
  const found = findFurniture(texts);
  const sheets = mapSides((side) => new Map(found[side].map((sheet) => [sheet.page, sheet])));
  const posts = pairing
    .inOrder()
    .filter((pages) => isSame(pages) || haveSameBody(mapSides((side) => sheets[side].get(pages[side]))));
  const stretches = pairing
    .between(posts, isWanted)
    .map((pages) => mapSides((side) => pages[side].flatMap((page) => sheets[side].get(page) ?? [])));
  let diff = diffStretches(stretches, posts);
  if (returnToBody(diff, sheets)) diff = diffStretches(stretches, posts);
  const signaturesOf = (pages: PageText[]): string[] => pages.flatMap(({ signatures }) => signatures);
  return {
    diff,
    sheets,
    groups: findGroups(diff, pairing.partners.original),
    isCarried: carriedTest(mapSides((side) => signaturesOf(texts[side]))),
  };
}

/** Whether a token only stands for pages that did not change. */
export function isFence({ text }: Token): boolean {
  return text === '';
}

export function pageOf({ words }: Token): number {
  return words[0]?.page as number;
}

/** Text flows past a page that has none. */
function haveSameBody(sheets: Pair<Sheet | undefined>): boolean {
  const { original, candidate } = mapSides((side) => (sheets[side] ? bodyOf(sheets[side]) : []));
  return (
    original.length > 0 &&
    original.length === candidate.length &&
    original.every(({ text }, at) => text === candidate[at]?.text)
  );
}

function diffStretches(stretches: Stretch[], posts: Pair<number>[]): TextDiff {
  const tokens = mapSides((): Token[][] => []);
  const lengths = mapSides(() => 0);
  const fences: Pair<number>[] = [];
  for (const [index, stretch] of stretches.entries()) {
    if (SIDES.every((side) => stretch[side].length === 0)) continue;
    const post = posts[index];
    for (const side of SIDES) {
      const own = toTokens(joinPages(stretch[side].map(bodyOf)));
      const word: Word = { text: '', box: boxOf({ width: 0, height: 0 }), page: post?.[side] };
      if (post) own.push({ words: [word], text: '', opens: own[0]?.opens ?? 0 });
      tokens[side].push(own);
      lengths[side] += own.length;
    }
    if (post) fences.push(mapSides((side) => lengths[side] - 1));
  }
  return diffTexts(
    mapSides((side) => tokens[side].flat()),
    fences,
  );
}

/** A line can look like furniture by chance, or on one side only. Then the other side has its words over, just there. */
function returnToBody(diff: TextDiff, sheets: Pair<Map<number, Sheet>>): boolean {
  const returned = diff.edits.flatMap((edit) =>
    SIDES.flatMap((side) => {
      const over = wordsIn(tokensIn(diff, edit)[otherSide(side)]).map(({ text }) => text);
      const around = wordsIn(diff.tokens[side].slice(Math.max(edit[side].from - 1, 0), edit[side].to + 1));
      return [...new Set(around.map(({ page }) => sheets[side].get(page ?? 0)?.furniture))].flatMap((furniture) =>
        [...(furniture?.keys() ?? [])].filter((line) => isAmong(line, over) && furniture?.delete(line)),
      );
    }),
  );
  return returned.length > 0;
}

/** A single word, such as a page number, is among any long text by chance. */
function isAmong({ words, wording }: Line, over: string[]): boolean {
  if (words.length === 1) return over.length === 1 && over[0] === wording && /\D/.test(wording);
  const shared = over.length > 2 * words.length ? [] : words.filter(({ text }) => over.includes(text));
  return shared.length > words.length / 2 || ` ${over.join(' ')} `.includes(` ${wording} `);
}
