import type { Word } from '../model/words.js';

const ASCII = /^[!-~]+$/;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}](?<!\p{Nd})/u;
/** Numbers and Latin letters keep their direction inside a right-to-left word. */
const LEFT_TO_RIGHT_RUN = /[\p{Nd}\p{sc=Latin}]+(?:[.,:/٫٬-][\p{Nd}\p{sc=Latin}]+)*|./gsu;
/** Superscripts, subscripts and fractions mean something else than their plain digits. */
const FOLDABLE = /[^²³¹¼½¾\u2070-\u209f\u2150-\u215f]+/gu;

/** Words as a reader would spell them: in reading order of their characters, with ligatures and normal forms folded. */
export function normaliseWords(words: Word[]): Word[] {
  if (words.every(({ text }) => ASCII.test(text))) return words;
  return words.flatMap((word) => {
    if (ASCII.test(word.text)) return word;
    const logical = isRightToLeft(word.text)
      ? (word.text.match(LEFT_TO_RIGHT_RUN) ?? []).reverse().join('')
      : word.text;
    const text = logical
      .replace(/\u00ad?[\u2010\u2011-]|\u00ad/g, '-')
      .replace(FOLDABLE, (run) => run.normalize('NFKC'))
      .replace(/[\s\p{Cf}]/gu, '');
    return text === '' ? [] : { ...word, text };
  });
}

export function isRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}
