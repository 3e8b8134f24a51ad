import { type Box, bottomOf, boundsOf, rightOf } from '../../model/box.js';
import { isRightToLeft } from '../../text/normalise.js';
import { indexByLine } from './bands.js';
import type { Found, Patterns } from './search.js';
import { follows, type Upright } from './upright.js';

/** A line of fewer words was ended on purpose. */
const WRAPPED_WORDS = 5;
/** As a share of the words' height. */
const NO_SPACE = 0.05;

/** Words that follow each other on a line, with no more than spaces between them. In reading order. */
export interface Phrase {
  words: Upright[];
  text: string;
  /** Where each word begins in `text`. */
  starts: number[];
  box: Box;
  /** Places in `text`. */
  found: Found[];
}

/**
 * Searches upright words. Each phrase is searched alone, so that `.*` ends with it. Only what that leaves unmatched
 * may match across a tab or a wrapped line.
 */
export function findMatches(words: Upright[], patterns: Patterns): Phrase[] {
  const phrases = phrasesOf(words);
  const onLine = indexByLine(phrases);
  const joints = phrases.flatMap((phrase, index) => {
    const beside = onLine(phrase.box).find(({ box }) => box.x >= rightOf(phrase.box) && box !== phrase.box);
    const below = wraps(phrases, index) ? phrases[index + 1] : undefined;
    return [below, beside].flatMap((next) => (next ? { phrase, next } : []));
  });
  const found = patterns.search([
    ...phrases.map(({ text }) => text),
    ...joints.map(({ phrase, next }) => `${phrase.text} ${next.text}`),
  ]);
  for (const [index, phrase] of phrases.entries()) phrase.found = found[index] ?? [];
  for (const [index, { phrase, next }] of joints.entries()) {
    const skip = phrase.text.length + 1;
    for (const { start, end, source } of found[phrases.length + index] ?? []) {
      const halves = [
        { home: phrase, start, end: Math.min(end, skip - 1) },
        { home: next, start: Math.max(start - skip, 0), end: end - skip },
      ].filter((half) => half.start < half.end);
      const known = halves.some((half) =>
        half.home.found.some((other) => other.source === source && other.start < half.end && half.start < other.end),
      );
      if (!known) for (const { home, ...place } of halves) home.found.push({ ...place, source });
    }
  }
  for (const phrase of phrases) for (const { source } of phrase.found) patterns.used.add(source);
  return phrases;
}

function phrasesOf(words: Upright[]): Phrase[] {
  const runs: Upright[][] = [];
  for (const word of words) {
    const last = runs.at(-1)?.at(-1);
    if (last && follows(last, word)) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return joinLoose(runs).map((run) => {
    const ordered = inReadingOrder(run);
    let text = '';
    const starts = ordered.map((word, index) => {
      const before = ordered[index - 1];
      text += before && !touch(before.box, word.box) ? ` ${word.text}` : word.text;
      return text.length - word.text.length;
    });
    return { words: ordered, starts, text, box: boundsOf(run.map(({ box }) => box)), found: [] };
  });
}

/** Poppler also ends a word where the font changes, and after each Chinese or Japanese character. */
function touch(a: Box, b: Box): boolean {
  return Math.abs(Math.max(b.x - rightOf(a), a.x - rightOf(b))) < NO_SPACE * Math.min(a.height, b.height);
}

/** Poppler breaks up a line with wide spaces. Unlike a gutter, such a break is no wider than the line's other spaces. */
function joinLoose(runs: Upright[][]): Upright[][] {
  const parts = runs.map((words) => ({ words, box: (words[0] as Upright).box, taken: false }));
  const onLine = indexByLine(parts);
  for (const part of parts.toSorted((a, b) => a.box.x - b.box.x)) {
    for (const next of part.taken ? [] : onLine(part.box).filter(({ box }) => box.x > part.box.x)) {
      const [last, first] = [part.words.at(-1) as Upright, next.words[0] as Upright];
      const spaces = [...spacesIn(part.words), ...spacesIn(next.words)];
      const asWide = spaces.length === 0 || spaces.some((space) => first.box.x - rightOf(last.box) <= 1.2 * space);
      if (next.taken || !follows(last, first) || !asWide) break;
      part.words = part.words.concat(next.words);
      next.taken = true;
    }
  }
  return parts.filter(({ taken }) => !taken).map(({ words }) => words);
}

function spacesIn(words: Upright[]): number[] {
  return words.slice(1).map(({ box }, index) => box.x - rightOf((words[index] as Upright).box));
}

/** In a right-to-left line, runs of Latin words, with the numbers among them, keep their own direction. */
function inReadingOrder(words: Upright[]): Upright[] {
  if (!words.some((word) => isRightToLeft(word.text))) return words;
  const isLatin = (word: Upright | undefined): boolean => /\p{sc=Latin}/u.test(word?.text ?? '');
  const runs: Upright[][] = [];
  const isNumber = (word: Upright | undefined): boolean => /^\d+$/.test(word?.text ?? '');
  for (const [index, word] of words.entries()) {
    const isAmong = isNumber(word) && (isNumber(words[index + 1]) || isLatin(words[index + 1]));
    if (isLatin(runs.at(-1)?.[0]) && (isLatin(word) || isAmong)) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs.reverse().flat();
}

/** Whether the next phrase is the next line of a paragraph, and its first word had no room on this one. */
function wraps(phrases: Phrase[], index: number): boolean {
  const [before, line, next] = [phrases[index - 1], phrases[index] as Phrase, phrases[index + 1]];
  if (!next || line.words.length < WRAPPED_WORDS || !liesUnder(line.box, next.box)) return false;
  const paragraph = [line, next, ...(before && liesUnder(before.box, line.box) ? [before] : [])];
  return line.box.width + (next.words[0] as Upright).box.width > Math.max(...paragraph.map(({ box }) => box.width));
}

function liesUnder(above: Box, below: Box): boolean {
  const gap = below.y - bottomOf(above);
  return gap > -above.height / 2 && gap < above.height && below.x < rightOf(above) && above.x < rightOf(below);
}
