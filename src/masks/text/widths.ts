import type { Word } from '../../model/words.js';

/** The advances of the printable ASCII characters, in hundredths of an em, in a typical sans-serif and serif. */
const SANS = advances(`28 28 36 56 56 89 67 19 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 28 28 58 58 58 56
  102 67 67 72 72 67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61 72 67 94 67 67 61 28 28 28 47 56
  33 56 56 50 56 56 28 56 56 22 22 50 22 83 56 56 56 56 33 50 28 56 50 72 50 50 50 33 26 33 58`);
const SERIF = advances(`25 33 41 50 50 83 78 18 33 33 50 56 25 33 25 28 50 50 50 50 50 50 50 50 50 50 28 28 56 56 56 44
  92 72 67 67 72 61 56 72 72 33 39 72 61 89 72 72 56 72 67 56 61 72 72 94 72 72 61 33 28 33 47 50
  33 44 50 44 50 44 33 50 50 28 28 50 28 78 50 50 50 50 33 39 28 50 50 72 50 50 44 48 20 48 54`);
const MONOSPACED = SANS.map(() => 60);
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f]/u;
/** Words enough to tell which kind of font a line is set in. */
const SAMPLE = { least: 4, most: 40 };

/** A guess at where the characters of a word lie, since Poppler gives only the word's box. */
export interface Ruler {
  /** The share of a word's width that comes before `index`. */
  shareBefore(text: string, index: number): number;
  /** How far off a width that it gives may be, as a share of that width. */
  error: number;
}

/** Gives each upright word the kind of font that best explains the widths of the words of its height. */
export function rulersFor(words: Word[]): (word: Word) => Ruler {
  const sizeOf = ({ box }: Word): number => Math.round(box.height * 20);
  const samples = new Map<number, Word[]>();
  for (const word of words) {
    const sample = samples.get(sizeOf(word)) ?? [];
    if (sample.length < SAMPLE.most && word.box.width > 0) sample.push(word);
    samples.set(sizeOf(word), sample);
  }
  const rulers = new Map([...samples].map(([size, sample]) => [size, fitRuler(sample)]));
  return (word) => rulers.get(sizeOf(word)) ?? fitRuler([]);
}

/** In ems, in a typical font. */
export function typicalWidth(text: string): number {
  return widthIn(SANS, text) / 100;
}

function fitRuler(sample: Word[]): Ruler {
  const fits = [SANS, SERIF, MONOSPACED].map((font) => ({
    font,
    spread: deviation(sample.map(({ text, box }) => Math.log(box.width / Math.max(1, widthIn(font, text))))),
  }));
  const { font, spread } = fits.reduce((best, fit) => (fit.spread < best.spread ? fit : best));
  return {
    shareBefore: (text, index) => widthIn(font, text.slice(0, index)) / Math.max(1, widthIn(font, text)),
    error: 2 * spread + (sample.length < SAMPLE.least ? 0.08 : 0.01),
  };
}

function widthIn(font: number[], text: string): number {
  let width = 0;
  for (const character of text) {
    // An accent adds nothing to its letter.
    const letter = (character < '\x80' ? character : character.normalize('NFD')).charCodeAt(0);
    width += font[letter - 32] ?? (FULL_WIDTH.test(character) ? 100 : /\p{M}/u.test(character) ? 0 : 58);
  }
  return width;
}

function deviation(values: number[]): number {
  const mean = (all: number[]): number => all.reduce((sum, value) => sum + value, 0) / Math.max(1, all.length);
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

function advances(list: string): number[] {
  return list.split(/\s+/).map(Number);
}
