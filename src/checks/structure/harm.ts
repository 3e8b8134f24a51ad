import { flatten, isTag, textOf, UNREADABLE } from '../../document/snapshot/item.js';
import type { Section } from '../../model/structure.js';
import type { Edit } from './edits.js';
import { trace, wordsOf } from './trace.js';

const ORDER_CHANGED = 'reading order changed';
const TYPE_CHANGED = 'tag type changed';
const LANGUAGE_CHANGED = 'language changed';
const UNTAGGED = 'content turned untagged';

const HEADER_ROW_LOST = 'header row lost';

/** The sections of a Word file that hold text, or say how it is set. */
const WORD_SECTIONS = ['styles', 'body', 'headers', 'footers', 'footnotes', 'endnotes', 'comments'];
const NEEDED_IN_WORD = {
  alt: 'alt text lost',
  heading: 'heading level lost',
  header: HEADER_ROW_LOST,
  language: 'language lost',
};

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
  ...Object.fromEntries(WORD_SECTIONS.map((section) => [section, NEEDED_IN_WORD])),
  fonts: { 'unicode-map': 'Unicode map lost' },
  annotations: { contents: 'accessible name lost', language: 'language lost' },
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

/** Sets each edit's `harm`. Content that left the tags is one edit, not one where it left and one where it arrived. */
export function flagHarm(edits: Edit[], wasTagged: boolean): Edit[] {
  const within = (section: Section): Edit[] => edits.filter((edit) => edit.section === section && !edit.harm);
  const absorbed = new Set<Edit>();
  for (const [section, harm] of DESTINATIONS) {
    const { departed, arrived } = trace(within('tags'), within(section));
    for (const edit of departed) edit.harm = harm;
    for (const edit of arrived) absorbed.add(edit);
  }
  // A tag that went while its text stayed, as when a link turns into plain text.
  const gone = within('tags').filter(({ original, candidate }) => !candidate && isTag(original?.type ?? ''));
  for (const edit of trace(gone, within('tags')).departed) edit.harm = TYPE_CHANGED;
  for (const edit of edits) edit.harm ??= harmOf(edit, wasTagged);
  return edits.filter((edit) => !absorbed.has(edit));
}

function harmOf(edit: Edit, wasTagged: boolean): string | undefined {
  const { section, kind, original, candidate } = edit;
  if (section === 'tags') return harmToTags(edit) ?? lostAttributes(edit);
  if (section === 'roles') return original && kind !== 'moved' ? TYPE_CHANGED : undefined;
  if (section === 'untagged') {
    return wasTagged && kind === 'added' && candidate?.type !== UNREADABLE ? 'untagged content added' : undefined;
  }
  if (edit.words) return undefined;
  if (original?.type === 'row' && !candidate && isSet(original.attributes.get('header'))) return HEADER_ROW_LOST;
  if (section !== 'document') return lostAttributes(edit);
  if (candidate?.type === 'denied' && candidate.value?.startsWith('extract')) return 'permission to extract lost';
  if (original?.type === 'language' && isOtherLanguage(original.value, candidate?.value)) return LANGUAGE_CHANGED;
  const lost = kind === 'removed' || (isSet(original?.value) && !isSet(candidate?.value));
  return lost ? NEEDED_LINES.get(original?.type ?? '') : undefined;
}

function harmToTags(edit: Edit): string | undefined {
  const { kind, original, candidate } = edit;
  if (kind === 'moved') return edit.move === 'order' ? ORDER_CHANGED : undefined;
  if (!original) return undefined;
  if (candidate) {
    if (original.type !== candidate.type) return TYPE_CHANGED;
    const [before, after] = [wordsOf(original), wordsOf(candidate)];
    const isShuffled = before.join() !== after.join() && before.sort().join() === after.sort().join();
    return isShuffled ? ORDER_CHANGED : undefined;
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
  for (const key of ['language', 'text-language']) {
    if (isOtherLanguage(original?.attributes.get(key), candidate?.attributes.get(key))) harms.push(LANGUAGE_CHANGED);
  }
  const levels = [original, candidate].map((node) => node?.attributes.get('heading'));
  if (levels.every(isSet) && levels[0] !== levels[1]) harms.push('heading level changed');
  return [...new Set(harms)].join(', ') || undefined;
}

/** Language codes mean the same in either case. */
function isOtherLanguage(before: string | undefined, after: string | undefined): boolean {
  return before !== undefined && after !== undefined && before.toLowerCase() !== after.toLowerCase();
}

/** Blank text is as good as none. */
function isSet(value: string | undefined): boolean {
  return value !== undefined && value !== 'false' && (!value.startsWith('"') || textOf(value).trim() !== '');
}
