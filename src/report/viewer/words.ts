import { mapSides, type Pair } from '../../model/sides.js';
import type { ViewWords } from '../html/view.js';
import { element, spoken } from './dom.js';

const GRAPHEMES = new Intl.Segmenter();
/** Longer texts are shown whole, without picking out characters. */
const MOST_CHARACTERS = 400;

/** Before and after, amid the words around them, with the characters that differ picked out. */
export function wordsElement(words: ViewWords): HTMLElement {
  if (words.original === words.candidate) return element('p', { class: 'words' }, element('bdi', {}, words.original));
  const parts = pickOut(words);
  return element(
    'p',
    { class: 'words' },
    words.before && element('bdi', { class: 'context' }, `${words.before} `),
    words.original && element('del', { dir: 'auto' }, spoken('was '), ...parts.original),
    words.original && words.candidate && element('span', { class: 'muted', 'aria-hidden': 'true' }, ' → '),
    words.candidate && element('ins', { dir: 'auto' }, spoken(' now '), ...parts.candidate),
    words.after && element('bdi', { class: 'context' }, ` ${words.after}`),
  );
}

function pickOut(words: Pair<string>): Pair<(string | HTMLElement)[]> {
  if (words.original.length + words.candidate.length > MOST_CHARACTERS) return mapSides((side) => [words[side]]);
  const letters = mapSides((side) => Array.from(GRAPHEMES.segment(words[side]), ({ segment }) => segment));
  const shortest = Math.min(letters.original.length, letters.candidate.length);
  let [start, end] = [0, 0];
  while (start < shortest && letters.original[start] === letters.candidate[start]) start++;
  while (start + end < shortest && letters.original.at(-1 - end) === letters.candidate.at(-1 - end)) end++;
  if (start + end < shortest / 2 || shortest === 0) return mapSides((side) => [words[side]]);
  return mapSides((side) => {
    const slice = (from: number, to?: number): string => letters[side].slice(from, to).join('');
    const stop = letters[side].length - end;
    return [slice(0, start), element('mark', {}, slice(start, stop)), slice(stop)];
  });
}
