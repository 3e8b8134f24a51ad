import { quote } from './printable.js';
import { mapSides, type Pair } from './sides.js';

/** `"a" → "b"`, `+ "b"` or `− "a"`, in about so many characters for each side. */
export function describeWords(words: Pair<string>, characters: number): string {
  const { original, candidate } = excerpts(words, characters);
  if (original === '') return `+ ${quote(candidate)}`;
  if (candidate === '') return `− ${quote(original)}`;
  return original === candidate ? quote(original) : `${quote(original)} → ${quote(candidate)}`;
}

/** Long texts are cut around their first difference, so that the two excerpts never look equal. */
function excerpts(words: Pair<string>, characters: number): Pair<string> {
  if (Math.max(words.original.length, words.candidate.length) <= characters) return words;
  const letters = mapSides((side) => [...words[side]]);
  const differing = letters.original.findIndex((letter, index) => letter !== letters.candidate[index]);
  const shared = differing < 0 ? letters.original.length : differing;
  const start = shared < characters || words.original === words.candidate ? 0 : shared - Math.floor(characters / 2);
  return mapSides((side) => {
    const text = letters[side].slice(start, start + characters).join('');
    return `${start > 0 ? '…' : ''}${text}${letters[side].length > start + characters ? '…' : ''}`;
  });
}
