import type { DisplayItem } from '../../document/display-list.js';
import { type Box, centreOf, encloses, grow, overlaps } from '../../model/box.js';
import { overlapsAny } from '../../model/box-index.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { matchWords } from '../../text/match.js';
import { turn } from '../geometry.js';
import { partOf, toWord } from './pieces.js';
import { setUpright, type Upright } from './upright.js';

/** The share of a word's height, above and below, that a box need not cover: little ink lies there. */
const FRINGE = 0.32;

/** Takes the characters inside the boxes out of two pages. A word that stayed is not cut, as drift might cut it two ways. */
export function maskBoxes(words: Pair<Word[]>, boxes: Box[], items?: Pair<DisplayItem[]>): Pair<Word[]> {
  if (boxes.length === 0) return words;
  const isTouched = overlapsAny(boxes);
  const touched = mapSides((side) => words[side].filter(({ box }) => isTouched(box)));
  const stayed = matchWords(touched).kept.filter(({ original, candidate }) => overlaps(original.box, candidate.box));
  return mapSides((side) => outsideBoxes(words[side], boxes, items?.[side], new Set(stayed.map((pair) => pair[side]))));
}

/** One page's words without the characters inside the boxes. */
export function outsideBoxes(words: Word[], boxes: Box[], items?: DisplayItem[], spared = new Set<Word>()): Word[] {
  const isTouched = (word: Word): boolean => !spared.has(word) && boxes.some((box) => overlaps(box, word.box));
  if (!words.some(isTouched)) return words;
  const { groups, withGlyphs } = setUpright(words, items);
  const touched = groups.flat().filter(({ listed }) => isTouched(listed));
  const cuts = new Map(touched.map((word) => [word.listed, cutWord(withGlyphs(word), boxes)]));
  return words.flatMap((word) => cuts.get(word) ?? word);
}

function cutWord(word: Upright, boxes: Box[]): Word[] {
  const kept: [number, number][] = [];
  for (const { 0: character, index } of word.text.matchAll(/./gsu)) {
    const end = index + character.length;
    const { box } = partOf(word, index, end);
    const core = turn(grow({ ...box, x: centreOf(box).x, width: 0 }, 0, -FRINGE * box.height), word.angle);
    if (boxes.some((each) => encloses(each, core))) continue;
    const last = kept.at(-1);
    if (last?.[1] === index) last[1] = end;
    else kept.push([index, end]);
  }
  return kept.map(([from, to]) => toWord(partOf(word, from, to)));
}
