import { type Box, boundsOf } from '../../model/box.js';
import type { Word } from '../../model/words.js';
import { isRightToLeft } from '../../text/normalise.js';
import type { PairedMatch } from '../geometry.js';
import type { Phrase } from './find.js';
import type { Found } from './search.js';
import type { Ruler } from './widths.js';

/** The most by which a place inside a word may be off, as a share of the word's height. */
const MOST_UNCERTAINTY = 0.2;

/** Some of a word's characters, or all. */
export interface Fragment extends Word {
  word: Word;
  isFirst: boolean;
  /** Of its left and right end. */
  uncertainty: PairedMatch['uncertainty'];
}

/** A match, or what no match took of one word. */
export interface Piece {
  text: string;
  box: Box;
  /** The patterns that matched it. */
  sources: string[];
  fragments: Fragment[];
  uncertainty: PairedMatch['uncertainty'];
}

type Span = Omit<Found, 'source'> & { sources: string[] };

/** Cuts a phrase at the ends of its matches. */
export function piecesOf(phrase: Phrase, rulerOf: (word: Word) => Ruler): Piece[] {
  const spans = joinOverlapping(phrase.found);
  const groups: { span: Span | undefined; fragments: Fragment[] }[] = [];
  let next = 0;
  for (const [index, word] of phrase.words.entries()) {
    const start = phrase.starts[index] as number;
    const end = start + word.text.length;
    for (let from = start; from < end; ) {
      while ((spans[next]?.end ?? Infinity) <= from) next++;
      const coming = spans[next];
      const span = coming && coming.start <= from ? coming : undefined;
      const to = Math.min(end, span?.end ?? coming?.start ?? end);
      const fragment = fragmentOf(word, from - start, to - start, rulerOf);
      if (span && groups.at(-1)?.span === span) groups.at(-1)?.fragments.push(fragment);
      else groups.push({ span, fragments: [fragment] });
      from = to;
    }
  }
  return groups.map(({ span, fragments }) => {
    const fromLeft = fragments.toSorted((a, b) => a.box.x - b.box.x);
    return {
      text: span ? phrase.text.slice(span.start, span.end).trim() : (fragments[0] as Fragment).text,
      box: boundsOf(fragments.map(({ box }) => box)),
      sources: span?.sources ?? [],
      fragments,
      uncertainty: { start: fromLeft[0]?.uncertainty.start ?? null, end: fromLeft.at(-1)?.uncertainty.end ?? null },
    };
  });
}

/** The characters of an upright word from one index up to another. */
export function fragmentOf(word: Word, from: number, to: number, rulerOf: (word: Word) => Ruler): Fragment {
  const { text, box } = word;
  if (from === 0 && to === text.length)
    return { text, box, word, isFirst: true, uncertainty: { start: null, end: null } };
  const ruler = rulerOf(word);
  const edgeAt = (index: number): { x: number; uncertainty: number | null } => {
    const share = ruler.shareBefore(text, index);
    const uncertainty = Math.min(ruler.error * Math.min(share, 1 - share) * box.width, MOST_UNCERTAINTY * box.height);
    const x = box.x + (isRightToLeft(text) ? 1 - share : share) * box.width;
    return { x, uncertainty: index === 0 || index === text.length ? null : uncertainty };
  };
  const [left, right] = isRightToLeft(text) ? [edgeAt(to), edgeAt(from)] : [edgeAt(from), edgeAt(to)];
  return {
    text: text.slice(from, to),
    box: { ...box, x: left.x, width: right.x - left.x },
    word,
    isFirst: from === 0,
    uncertainty: { start: left.uncertainty, end: right.uncertainty },
  };
}

function joinOverlapping(found: Found[]): Span[] {
  const spans: Span[] = [];
  for (const { start, end, source } of found.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (!last || start > last.end) spans.push({ start, end, sources: [source] });
    else Object.assign(last, { end: Math.max(last.end, end), sources: [...new Set([...last.sources, source])] });
  }
  return spans;
}
