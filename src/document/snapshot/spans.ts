import { type Item, quoted, UNREADABLE } from './item.js';

/**
 * A Word paragraph holds all its text. The lines under it, such as runs of formatting and links, say where in that
 * text they lie with `at=START-END` or `at=POINT`. One without `at` covers all of it.
 */
export const PARAGRAPH = 'paragraph';
export const RUN = 'run';

export type Span = [start: number, end: number];

export function spanOf({ attributes }: Pick<Item, 'attributes'>, text: string): Span {
  const [start = 0, end = start] = attributes.get('at')?.split('-').map(Number) ?? [0, text.length];
  return [start, end];
}

/** The item's value becomes the text that it covers, for whoever reads the snapshot. */
export function setSpan(entry: Item, [start, end]: Span, text: string): void {
  const isWhole = start === 0 && end === text.length;
  if (!hasOwnValue(entry)) entry.value = isWhole || start === end ? undefined : quoted(text.slice(start, end));
  entry.attributes.delete('at');
  if (!isWhole)
    entry.attributes = new Map([['at', start === end ? `${start}` : `${start}-${end}`], ...entry.attributes]);
}

export function hasOwnValue({ type }: Pick<Item, 'type'>): boolean {
  return type === PARAGRAPH || type === UNREADABLE;
}

/** Sets each span. Runs that are empty go, and neighbours that are formatted alike become one. */
export function placeSpans(spans: Map<Item, Span>, text: string): Item[] {
  let last: { span: Span; format: string } | undefined;
  const kept = [...spans].filter(([entry, span]) => {
    if (entry.type !== RUN) return true;
    if (span[0] === span[1]) return false;
    entry.attributes.delete('at');
    const format = [...entry.attributes].join(' ');
    const joins = last?.span[1] === span[0] && last.format === format;
    if (last && joins) last.span[1] = span[1];
    else last = { span, format };
    return !joins;
  });
  for (const [entry, span] of kept) setSpan(entry, span, text);
  return kept.map(([entry]) => entry);
}
