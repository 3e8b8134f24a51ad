import type { Side } from '../../model/sides.js';
import type { Section } from '../../model/structure.js';
import { flatten, isTag, textOf, UNREADABLE } from '../item.js';
import { type Edit, textIn } from './edits.js';
import type { Node } from './nodes.js';

const ORDER_CHANGED = 'reading order changed';
const TYPE_CHANGED = 'tag type changed';
const UNTAGGED = 'content turned untagged';

/** What is lost with an attribute. */
const NEEDED_ATTRIBUTES: Partial<Record<Section, Record<string, string>>> = {
  tags: {
    alt: 'alt text lost',
    'text-alt': 'alt text lost',
    'actual-text': 'actual text lost',
    scope: 'header scope lost',
    headers: 'table headers lost',
    language: 'language lost',
    'text-language': 'language lost',
    description: 'accessible name lost',
  },
  fonts: { 'unicode-map': 'Unicode map lost' },
  annotations: { contents: 'accessible name lost' },
  fields: { label: 'accessible name lost' },
};

/** What is lost with a line of the document section. */
const NEEDED_LINES = new Map([
  ['language', 'language lost'],
  ['title', 'title lost'],
  ['xmp-title', 'title lost'],
  ['display-title', 'title no longer displayed'],
  ['marked', 'tagging lost'],
  ['tag-tree', 'tagging lost'],
  ['parent-tree', 'tagging lost'],
]);

/** Where content that a tag lost may turn up, and what that means. */
const DESTINATIONS: [Section, string][] = [
  ['untagged', UNTAGGED],
  ['artifacts', 'content turned into an artifact'],
];

/** A run without spaces, or one character of a script that has none. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

/** Sets each edit's `harm`. Content that left the tags is one edit, not one where it left and one where it arrived. */
export function flagHarm(edits: Edit[], wasTagged: boolean): Edit[] {
  const absorbed = new Set(DESTINATIONS.flatMap(([section, harm]) => trace(edits, section, harm)));
  const removed = edits.filter((edit) => edit.kind === 'removed' && isTag(edit.original?.type ?? ''));
  trace([...removed, ...edits.filter((edit) => edit.kind !== 'removed')], 'tags', TYPE_CHANGED, 'removed');
  for (const edit of edits) edit.harm ??= harmOf(edit, wasTagged);
  return edits.filter((edit) => !absorbed.has(edit));
}

/** Flags the edits whose lost words all arrived in `section`. Returns the arrivals that hold nothing else. */
function trace(edits: Edit[], section: Section, harm: string, kind?: Edit['kind']): Edit[] {
  const arrivals = edits
    .filter((edit) => edit.section === section)
    .map((edit) => ({ edit, words: only(edit, 'candidate') }));
  const spare = count(arrivals.flatMap(({ words }) => words));
  if (spare.size === 0) return [];
  const explained = new Map<string, number>();
  for (const edit of edits) {
    if (edit.section !== 'tags' || edit.harm || (kind && edit.kind !== kind)) continue;
    const lost = only(edit, 'original');
    // Drawings are listed once a page, so one that arrives may leave no trace.
    const traceable = lost.some((word) => word !== markOf('drawing'))
      ? lost.filter((word) => word !== markOf('drawing'))
      : lost;
    if (lost.length === 0 || !take(spare, traceable)) continue;
    edit.harm = harm;
    count(lost, explained);
  }
  if (explained.size === 0) return [];
  return arrivals.filter(({ words }) => words.length > 0 && take(explained, words)).map(({ edit }) => edit);
}

function harmOf(edit: Edit, wasTagged: boolean): string | undefined {
  const { section, kind, original, candidate } = edit;
  if (section === 'tags') return harmToTags(edit) ?? lostAttributes(edit);
  if (section === 'roles') return original && kind !== 'moved' ? TYPE_CHANGED : undefined;
  if (section === 'untagged') {
    return wasTagged && kind === 'added' && candidate?.type !== UNREADABLE ? 'untagged content added' : undefined;
  }
  if (section !== 'document') return lostAttributes(edit);
  if (candidate?.type === 'denied' && candidate.value?.startsWith('extract')) return 'permission to extract lost';
  const lost = kind === 'removed' || (isSet(original?.value) && !isSet(candidate?.value));
  return lost ? NEEDED_LINES.get(original?.type ?? '') : undefined;
}

function harmToTags(edit: Edit): string | undefined {
  const { kind, original, candidate } = edit;
  if (kind === 'moved') return edit.move === 'order' ? ORDER_CHANGED : undefined;
  if (!original) return undefined;
  if (candidate) {
    if (original.type !== candidate.type) return TYPE_CHANGED;
    const reworded = only(edit, 'original').length + only(edit, 'candidate').length > 0;
    const squeeze = (node: Node): string => textOf(node.value).replace(/\s/g, '');
    return !reworded && squeeze(original) !== squeeze(candidate) ? ORDER_CHANGED : undefined;
  }
  const inside = flatten([original]);
  if (inside.some((node) => node.partner)) return TYPE_CHANGED;
  if (inside.some((node) => isSet(node.attributes.get('alt')))) return NEEDED_ATTRIBUTES.tags?.alt;
  // A page's drawings are one line, so there is no telling where this one went.
  if (original.type === 'drawing') return 'content no longer tagged';
  return original.type === 'annotation' ? UNTAGGED : undefined;
}

function lostAttributes({ section, kind, original, candidate }: Edit): string | undefined {
  if (kind !== 'changed') return undefined;
  const harms = Object.entries(NEEDED_ATTRIBUTES[section] ?? {})
    .filter(([key]) => isSet(original?.attributes.get(key)) && !isSet(candidate?.attributes.get(key)))
    .map(([, harm]) => harm);
  return [...new Set(harms)].join(', ') || undefined;
}

/** Blank text is as good as none. */
function isSet(value: string | undefined): boolean {
  return value !== undefined && value !== 'false' && (!value.startsWith('"') || textOf(value).trim() !== '');
}

/** The words, images and drawings that an edit has on one side only. */
function only(edit: Edit, side: Side): string[] {
  const wordsOf = (node: Node | undefined): string[] => {
    if (!node || edit.kind === 'moved') return [];
    const nodes = edit.kind === 'changed' ? [node] : flatten([node]).filter(({ partner }) => !partner);
    return nodes.flatMap((part) => {
      if (part.type === 'image' || part.type === 'drawing') return [markOf(part.type)];
      return (part.type === 'text' && textIn([part]).match(WORD)) || [];
    });
  };
  const others = count(wordsOf(edit[side === 'original' ? 'candidate' : 'original']));
  return wordsOf(edit[side]).filter((word) => !take(others, [word]));
}

/** No word has a space in it. */
function markOf(type: string): string {
  return ` ${type}`;
}

function count(words: string[], counts = new Map<string, number>()): Map<string, number> {
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** Takes all the words out of `counts`, or none. */
function take(counts: Map<string, number>, words: string[]): boolean {
  const wanted = [...count(words)];
  if (wanted.some(([word, times]) => (counts.get(word) ?? 0) < times)) return false;
  for (const [word, times] of wanted) counts.set(word, (counts.get(word) ?? 0) - times);
  return true;
}
