import { compilePatterns } from '../model/patterns.js';
import type { Snapshot } from './format.js';
import { flatten, quoted, textOf, UNREADABLE } from './item.js';

/** Stands for a match, so that one that vanished is still a change. */
const PLACEHOLDER = '░';

/** Replaces what the patterns match in the document's text. Those that the snapshot was taken with are done already. */
export function maskText(snapshot: Snapshot, sources: readonly string[]): void {
  const added = [...new Set(sources)].filter((source) => !snapshot.patterns.includes(source));
  if (added.length === 0) return;
  snapshot.patterns.push(...added);
  const patterns = compilePatterns(added);
  const mask = (value: string): string => {
    if (!value.startsWith('"')) return value;
    const hide = (text: string, pattern: RegExp): string => text.replace(pattern, (match) => match && PLACEHOLDER);
    return quoted(patterns.reduce(hide, textOf(value)));
  };
  for (const entry of flatten([...snapshot.sections.values()].flat())) {
    if (entry.type === UNREADABLE) continue;
    entry.value &&= mask(entry.value);
    for (const [key, value] of entry.attributes) entry.attributes.set(key, mask(value));
  }
}
