import { compilePatterns } from '../../model/patterns.js';
import { withinPatternLimit } from '../../runtime/pattern-limit.js';
import type { Snapshot } from './format.js';
import { flatten, type Item, quoted, textOf, UNREADABLE } from './item.js';
import { PARAGRAPH, placeSpans, type Span, spanOf } from './spans.js';

/** Stands for a match, so that one that vanished is still a change. */
const PLACEHOLDER = '░';
const SECONDS_PER_PATTERN = 10;

/** Replaces what the patterns match in the document's text. Those that the snapshot was taken with are done already. */
export function maskText(snapshot: Snapshot, sources: readonly string[]): void {
  const added = [...new Set(sources)].filter((source) => !snapshot.patterns.includes(source));
  if (added.length === 0) return;
  snapshot.patterns.push(...added);
  for (const [index, pattern] of compilePatterns(added).entries())
    withinPatternLimit(added[index] as string, SECONDS_PER_PATTERN, () => hideMatches(snapshot, pattern));
}

/** Whether a pattern hid some of a line of the layout. */
export function isMasked({ type, attributes }: Pick<Item, 'type' | 'attributes'>): boolean {
  return type === 'text' && !attributes.has('glyphs');
}

function hideMatches(snapshot: Snapshot, pattern: RegExp): void {
  const mask = (value: string): string =>
    value.startsWith('"') ? quoted(textOf(value).replace(pattern, (match) => match && PLACEHOLDER)) : value;
  for (const entry of flatten([...snapshot.sections.values()].flat())) {
    if (entry.type === UNREADABLE) continue;
    const { value } = entry;
    entry.value &&= mask(entry.value);
    if (entry.type === PARAGRAPH && entry.value !== value) moveSpans(entry, textOf(value), pattern);
    // In the layout, these hashes would tell the hidden text apart.
    if (entry.value !== value) for (const key of ['glyphs', 'spacing']) entry.attributes.delete(key);
    for (const [key, printed] of entry.attributes) entry.attributes.set(key, mask(printed));
  }
}

/** Keeps what lies in a Word paragraph on its text. A match takes the formatting of its first character. */
function moveSpans(paragraph: Item, text: string, pattern: RegExp): void {
  const matches = [...text.matchAll(pattern)].filter(([match]) => match !== '');
  const move = (place: number): number =>
    matches.reduce(
      (moved, { index, 0: match }) => (index < place ? moved - Math.min(match.length, place - index) + 1 : moved),
      place,
    );
  const spans = new Map(paragraph.children.map((entry) => [entry, spanOf(entry, text).map(move) as Span]));
  paragraph.children = placeSpans(spans, textOf(paragraph.value));
}
