import { type Box, bottomOf, grow, overlaps, type Point, rightOf } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import { cluster } from '../../../model/clusters.js';
import { groupBy } from '../../../model/groups.js';
import { plural } from '../../../model/printable.js';
import { SIDES, type Side } from '../../../model/sides.js';
import type { Word } from '../../../model/words.js';
import { ROUNDING } from '../../../pairing/items/change.js';
import { boxOfWords, countOf } from '../../../pairing/items/difference.js';
import { WORD_SPACE } from '../../../pairing/items/whole-words.js';
import { splitLines } from '../../../text/lines.js';
import { type Cause, groupByPlace, isSameMove, type Placed, SAME_MOVE, spellMove } from './cause.js';
import { identifyMarks } from './identity.js';

/** More ways to move than a person wants to read of. */
const MOST_MOVES = 10;
const MOST_OF_A_MOVE = 4;

/** In points. */
const [LINE_SPACE, PARAGRAPH_SPACE, LINE_LENGTH] = [5, 40, 600];

/** Adds what only moved to the causes: as the effect of one, as text that rewrapped, or as a move of its own. */
export function withMoves(causes: Cause[], movers: Placed[]): Cause[] {
  const ways = groupMoves(movers);
  const told = new Set<Placed>();
  const effects = new Map<Cause, string[]>();
  const blame = (cause: Cause, effect: string, pushed: Placed[]): void => {
    effects.set(cause, [...(effects.get(cause) ?? []), effect]);
    for (const mover of pushed) told.add(mover);
  };

  const widening = indexBoxes(
    causes.filter(({ widens }) => widens),
    ({ box }) => grow(box, 2 * WORD_SPACE, 1),
  );
  const rewraps: Cause[] = [];
  const moves: Cause[] = [];
  const rewrapping = new Set<Cause>();
  const sideways = movers.filter(({ words, by }) => words && Math.abs(by.x) > SAME_MOVE);
  const paragraphs = cluster(
    sideways.flatMap((mover) => SIDES.map((side) => ({ mover, box: wordBox(mover, side) }))),
    WORD_SPACE,
    LINE_SPACE,
  );
  for (const { box, members } of paragraphs) {
    const own = [...new Set(members.map(({ mover }) => mover))].filter((mover) => !told.has(mover));
    const [cause] = widening(box);
    if (own.some((mover) => mover.words?.some(({ rebroken }) => rebroken))) {
      const lines = splitLines(wordsOf(own).sort((a, b) => a.box.y - b.box.y)).length;
      if (cause) blame(cause, `rewraps ${plural(lines, 'line')}`, own);
      else
        rewraps.push({
          kind: 'rewrapped',
          title: 'rewrapped',
          box,
          words: wordsOf(own),
          heightens: true,
        });
      for (const mover of own) told.add(mover);
      if (cause) rewrapping.add(cause);
    } else if (cause && own.length > 0 && own.every((mover) => isConfined(ways.get(mover) ?? [], box, widening)))
      blame(cause, `pushes ${plural(countOf(own), 'word')} along`, own);
    else if (isRespaced(own)) {
      moves.push({
        kind: 'moved',
        title: `word spacing changed, which moved words by up to ${farthestOf(own)} pt`,
        box,
        words: wordsOf(own),
      });
      for (const mover of own) told.add(mover);
    }
  }

  // An underline or a link goes along with the words that were pushed.
  const pushedNear = indexBoxes([...told], ({ box }) => grow(box, LINE_SPACE));
  for (const mover of told.size > 0 ? movers.filter(({ words }) => !words) : []) {
    const follows = ({ by }: Placed): boolean => isSameMove(by, mover.by);
    if (mover.box.height < PARAGRAPH_SPACE && pushedNear(mover.box).some(follows)) told.add(mover);
  }

  const left = [...new Set(ways.values())]
    .map((way) => way.filter((mover) => !told.has(mover)))
    .filter((way) => way.length > 0)
    .sort((a, b) => countOf(b) - countOf(a));
  const heightening = [...causes, ...rewraps]
    .filter((cause) => cause.heightens || rewrapping.has(cause))
    .sort((a, b) => a.box.y - b.box.y);
  for (const [rank, way] of left.entries()) {
    const each = way.flatMap((mover) => mover.words?.map(() => mover) ?? mover);
    const { by } = each[each.length >> 1] as Placed;
    const top = way.reduce((least, { box }) => Math.min(least, box.y), Infinity);
    const reach = Math.abs(by.y) + PARAGRAPH_SPACE;
    const cause =
      Math.abs(by.x) <= SAME_MOVE
        ? heightening.findLast(
            (one) => one.box.y <= top + WORD_SPACE && bottomOf(one.box) + reach >= top && canPush(one, by),
          )
        : undefined;
    if (cause) blame(cause, `pushes what follows ${spellMove({ x: 0, y: by.y })}`, way);
    else if (rank < MOST_MOVES) moves.push(...describeMove(way, `moved ${spellMove(by)}`, by));
  }
  const rest = left
    .slice(MOST_MOVES)
    .flat()
    .filter((mover) => !told.has(mover));

  moves.push(...describeMove(rest, `moved by up to ${farthestOf(rest)} pt`));
  return [
    ...[...causes, ...rewraps].map((cause) => ({
      ...cause,
      effects: [...(cause.effects ?? []), ...summarise(effects.get(cause) ?? [])],
    })),
    ...moves,
  ];
}

/** Whether the words stay on their lines, and the spaces between neighbours changed. */
function isRespaced(movers: Placed[]): boolean {
  const [first] = movers;
  if (!first || movers.some(({ by }) => Math.abs(by.y - first.by.y) > SAME_MOVE)) return false;
  const inOrder = movers.toSorted(
    (a, b) => Math.round((wordBox(a).y - wordBox(b).y) / LINE_SPACE) || a.box.x - b.box.x,
  );
  const neighbours = inOrder.slice(1).flatMap((mover, index) => {
    const before = inOrder[index] as Placed;
    const gap = wordBox(mover).x - rightOf(wordBox(before));
    return gap > 0 && gap < WORD_SPACE ? Math.abs(mover.by.x - before.by.x) : [];
  });
  // The spaces within a phrase are as they were.
  const spaces = neighbours.length + countOf(movers) - movers.length;
  return neighbours.filter((step) => step > ROUNDING).length > spaces / 2;
}

function wordBox({ words, box }: Placed, side: Side = 'original'): Box {
  return words ? boxOfWords(words, side) : box;
}

function wordsOf(movers: Placed[]): Word[] {
  return movers.flatMap(({ words = [] }) => words.map(({ candidate }) => candidate));
}

function farthestOf(movers: Placed[]): number {
  return Math.round(10 * movers.reduce((most, { by }) => Math.max(most, Math.hypot(by.x, by.y)), 0)) / 10;
}

/** A change adds little more height than it has, and does not push what moved as far as it did itself. */
function canPush({ box, boxes }: Cause, by: Point): boolean {
  if (Math.abs(by.y) > box.height + PARAGRAPH_SPACE) return false;
  if (!boxes) return true;
  const { original, candidate } = boxes;
  return (
    Math.abs(by.y - (candidate.y - original.y)) > SAME_MOVE &&
    Math.abs(candidate.y - original.y) <= original.height + candidate.height
  );
}

/** One effect of each sort is enough. */
function summarise(effects: string[]): string[] {
  return [...groupBy(effects, (effect) => effect.replace(/[\d.]+ (word|line|pt)s?/, '')).values()].map(
    ([first = '', second]) => (second ? first.replace(/\d+ (word|line)s?/, '$1s') : first),
  );
}

function describeMove(way: Placed[], title: string, by?: Point): Cause[] {
  return groupByPlace(way, MOST_OF_A_MOVE).map(({ box, members }) => ({
    kind: 'moved',
    title,
    box,
    by,
    words: wordsOf(members),
    identity: by && !members.some(({ words }) => words) ? identifyMarks(members) : undefined,
  }));
}

/** For each mover, all that moved as it did. */
function groupMoves(movers: Placed[]): Map<Placed, Placed[]> {
  const split = (all: Placed[], axis: 'x' | 'y'): Placed[][] => {
    const ways: Placed[][] = [];
    for (const mover of all.toSorted((a, b) => a.by[axis] - b.by[axis])) {
      const way = ways.at(-1);
      if (way?.[0] && mover.by[axis] - way[0].by[axis] <= SAME_MOVE) way.push(mover);
      else ways.push([mover]);
    }
    return ways;
  };
  const ways = split(movers, 'y').flatMap((row) => split(row, 'x'));
  return new Map(ways.flatMap((way) => way.map((mover) => [mover, way])));
}

/** A change cannot have pushed words if others, far from any change, moved just as they did. */
function isConfined(way: Placed[], box: Box, widening: (box: Box) => Cause[]): boolean {
  const [first, last] = [way[0], way.at(-1)] as [Placed, Placed];
  return [first, last].every(
    (mover) => overlaps(mover.box, box) || widening(grow(mover.box, LINE_LENGTH, 0)).length > 0,
  );
}
