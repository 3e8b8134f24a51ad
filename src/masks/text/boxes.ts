import { type Box, bottomOf, centreOf, grow, overlaps } from '../../model/box.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { matchWords } from '../../text/match.js';
import { onPage, type Turn, upright } from '../geometry.js';
import { fragmentOf } from './pieces.js';
import { byTurn } from './turns.js';
import { type Ruler, rulersFor } from './widths.js';

/** The share of a word's height, above and below, that a box need not cover: little ink lies there. */
const FRINGE = 0.32;

/** Takes the characters inside the boxes out of two pages. A word that stayed is not cut, as a guess might cut it two ways. */
export function maskBoxes(words: Pair<Word[]>, boxes: Box[]): Pair<Word[]> {
  const touched = mapSides((side) => words[side].filter((word) => boxes.some((box) => overlaps(box, word.box))));
  if (touched.original.length + touched.candidate.length === 0) return words;
  const stayed = matchWords(touched).kept.filter(({ original, candidate }) => overlaps(original.box, candidate.box));
  return mapSides((side) => outsideBoxes(words[side], boxes, new Set(stayed.map((pair) => pair[side].box))));
}

/** One page's words without the characters inside the boxes. Words whose box is among `spared` stay whole. */
export function outsideBoxes(words: Word[], boxes: Box[], spared = new Set<Box>()): Word[] {
  const isTouched = ({ box }: Word): boolean => !spared.has(box) && boxes.some((each) => overlaps(each, box));
  if (!words.some(isTouched)) return words;
  const cuts = new Map<Word, Word[]>();
  for (const [turn, group] of byTurn(words).entries()) {
    const rulerOf = rulersFor(group);
    const turned = boxes.map((box) => upright(box, turn));
    for (const word of group.filter(({ listed }) => isTouched(listed))) {
      const rest = cutWord(word, turned, rulerOf).map(({ text, box }) => ({ text, box: onPage(box, turn as Turn) }));
      cuts.set(word.listed, rest);
    }
  }
  return words.flatMap((word) => cuts.get(word) ?? word);
}

function cutWord(word: Word, boxes: Box[], rulerOf: (word: Word) => Ruler): Word[] {
  const core = grow(word.box, 0, -FRINGE * word.box.height);
  const covering = boxes.filter((box) => box.y <= core.y && bottomOf(box) >= bottomOf(core));
  const kept: [number, number][] = [];
  for (const { 0: character, index } of word.text.matchAll(/./gsu)) {
    const end = index + character.length;
    const { x } = centreOf(fragmentOf(word, index, end, rulerOf).box);
    if (covering.some((box) => x >= box.x && x <= box.x + box.width)) continue;
    const last = kept.at(-1);
    if (last?.[1] === index) last[1] = end;
    else kept.push([index, end]);
  }
  return kept.map(([from, to]) => fragmentOf(word, from, to, rulerOf));
}
