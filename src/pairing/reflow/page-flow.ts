import { type Box, boundsOf, centreOf, contains } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import type { Edit } from '../../text/diff/diff.js';
import { tokensIn } from '../../text/diff/gaps.js';
import { type Hunk, keepAlike, matchWords } from '../../text/match.js';
import { type Token, wordsIn } from '../../text/tokens.js';
import type { Mark } from '../items/marks.js';
import { carry, type TextComparison, toChange, toComparison, type WordChange } from '../words.js';
import type { Flow } from './flow.js';
import { sortFurniture } from './furniture.js';
import { describeEdit } from './redline.js';

/** What the flow says of one pair of pages. */
export interface PageFlow {
  text: TextComparison;
  /** Text ran to or from other pages. */
  reflowed: boolean;
  /** Holds the running text of both pages. */
  body: Box | undefined;
  /** The words that came from other pages, each with its former self. */
  arrived: Pair<Word>[];
  isCarried(mark: Mark): boolean;
}

/** Words of the flow: the same on both sides, or an edit. */
interface Fate {
  words: Hunk;
  edit?: Edit;
}

export type PageReader = (pages: Pair<number | null>, words: Pair<Word[]>) => PageFlow | undefined;

/** An edit is listed on the page where it begins, or with `everywhere` on each that it touches. */
export function pageReader(flow: Flow, everywhere: boolean): PageReader {
  const { diff } = flow;
  const fates = fatesOf(flow);
  const onPage = mapSides((side) => {
    const entries = fates.flatMap((fate) =>
      [...new Set(fate.words[side].map(({ page }) => page))].map((page) => ({ page, fate })),
    );
    return groupBy(entries, ({ page }) => page ?? null);
  });
  const moved = diff.moves.map((move) => mapSides((side) => wordsIn(tokensIn(diff, move)[side])));
  const grouped = mapSides((side) => new Set<number | null>(flow.groups.flatMap((group) => group[side])));

  return (pages, words) => {
    const touches = (hunk: Hunk): boolean => SIDES.some((side) => hunk[side].some(({ page }) => page === pages[side]));
    const moves = moved.filter(touches);
    if (moves.length === 0 && !SIDES.some((side) => grouped[side].has(pages[side]))) return undefined;
    const takers = mapSides((side) => takerOf(words[side], pages[side]));
    const take = (hunk: Hunk): Hunk => mapSides((side) => hunk[side].flatMap(takers[side].take));
    const own = new Set(SIDES.flatMap((side) => (onPage[side].get(pages[side]) ?? []).map(({ fate }) => fate)));
    const taken = [...own].map((fate) => ({ ...fate, here: take(fate.words) }));
    const furniture = sortFurniture(mapSides((side) => flow.sheets[side].get(pages[side] ?? 0)));
    const spare = take(mapSides((side) => furniture[side].spare));
    const match = matchWords(mapSides((side) => takers[side].left()));

    const changes: WordChange[] = [];
    const carryOff = (hunk: Hunk): void => {
      for (const side of SIDES)
        for (const word of hunk[side]) changes.push(carry(mapSides((each) => (each === side ? [word] : []))));
    };
    const arrived: Pair<Word>[] = [];
    let reflowed = false;
    carryOff(spare);
    for (const { words: all, edit, here } of taken) {
      const isWhole = SIDES.every((side) => all[side].every(({ page }) => page === pages[side]));
      const home: Side = all.candidate.length > 0 ? 'candidate' : 'original';
      reflowed ||= !isWhole;
      if (edit && (everywhere || all[home][0]?.page === pages[home])) {
        const { original, candidate, context, places, gap, box } = describeEdit(edit, diff);
        const isHere = SIDES.some((side) => here[side].length > 0);
        changes.push({
          ...(isHere ? toChange(here) : { box, words: here }),
          original,
          candidate,
          context,
          places,
          gap,
        });
      } else if (!edit && isWhole && SIDES.every((side) => here[side].length > 0)) keepAlike(here, match);
      else carryOff(here);
      if (!edit && !isWhole && here.candidate[0])
        arrived.push({ original: all.original[0] as Word, candidate: here.candidate[0] });
    }
    const body = taken.flatMap(({ here }) => SIDES.flatMap((side) => here[side].map(({ box }) => box)));
    const text = toComparison({ ...match, moves: moves.map(({ candidate }) => candidate) }, words, changes);
    return { text, reflowed, arrived, body: body.length > 0 ? boundsOf(body) : undefined, isCarried: flow.isCarried };
  };
}

function fatesOf({ diff }: Flow): Fate[] {
  const wordsOf = (tokens: Pair<Token[]>): Hunk => mapSides((side) => wordsIn(tokens[side]));
  return [
    ...diff.edits.map((edit) => ({ words: wordsOf(tokensIn(diff, edit)), edit })),
    ...diff.respaced.map((gap) => ({ words: wordsOf(tokensIn(diff, gap)) })),
    ...diff.kept.flatMap((run) =>
      Array.from({ length: run.count }, (_, step) => ({
        words: mapSides((side) => (diff.tokens[side][run[side] + step] as Token).words),
      })),
    ),
  ];
}

/** The flow keeps no glyphs, so its words are found again among the page's own, which may be cut differently. */
function takerOf(words: Word[], page: number | null): { take(word: Word): Word[]; left(): Word[] } {
  const around = indexBoxes(words, ({ box }) => box);
  const free = new Set(words);
  return {
    take(word) {
      const near = word.page === page ? around(word.box).filter((each) => free.has(each)) : [];
      const inside = near.filter(({ box }) => contains(word.box, centreOf(box)));
      const same = inside.find(({ text }) => text === word.text);
      return (same ? [same] : inside).filter((each) => free.delete(each));
    },
    left: () => [...free],
  };
}
