import { flatten, isTag, lineOf, quoted, textIn, textOf } from '../../document/snapshot/item.js';
import { PARAGRAPH } from '../../document/snapshot/spans.js';
import { shorten } from '../../model/printable.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { StructureChange } from '../../model/structure.js';
import { groupKeyed } from './align.js';
import type { Edit } from './edits.js';
import type { Node } from './nodes.js';

/** Items whose value says which one is meant. */
const LABELLED = new Set([
  ...'annotation attachment bookmark denied field font layer option page role script signature'.split(' '),
  ...'paragraph run link control style table-part list level setting variable property header footer part'.split(' '),
]);
const LABEL_CHARACTERS = 40;
const EXCERPT_CHARACTERS = 200;

const steps = new WeakMap<Node, string>();

export function describeEdit(edit: Edit): StructureChange {
  const node = edit.candidate ?? edit.original;
  return {
    section: edit.section,
    path: pathOf(node),
    page: node?.page ?? null,
    kind: edit.kind,
    ...(edit.words ?? describeSides(edit)),
    accessibility: edit.harm ?? null,
  };
}

function describeSides(edit: Edit): Pair<string | null> {
  const { original, candidate } = edit;
  if (!original || !candidate) return mapSides((side) => (edit[side] ? whole(edit[side]) : null));
  const nodes = { original, candidate };
  if (edit.kind === 'moved') return mapSides((side) => placeOf(nodes[side], edit));
  const [retyped, revalued] = [original.type !== candidate.type, original.value !== candidate.value];
  const keys = edit.keys ?? [];
  return mapSides((side) => {
    const { type, value, item } = nodes[side];
    if (!retyped && keys.length === 0) return textOf(value) || (value ?? '');
    // Reports put quotes around the whole, so a lone text needs none of its own.
    const show = (printed: string): string => (keys.length === 1 && textOf(printed).trim() ? textOf(printed) : printed);
    const attributes = [...(edit.shown?.[side] ?? item.attributes)].flatMap(([key, printed]) =>
      keys.includes(key) ? `${key}=${show(printed)}` : [],
    );
    const text = retyped && isTag(type) && shorten(textIn(flatten(nodes[side].children)), LABEL_CHARACTERS);
    return (
      [retyped && type, text, revalued && value, ...attributes].filter(Boolean).join(' ') || `no ${keys.join(', ')}`
    );
  });
}

/** An added or removed item's line; for a tag, with the text below it; for Word's paragraphs, their text. */
function whole(node: Node): string {
  const { type, attributes } = node;
  if (type === 'text' && attributes.size === 0) return textOf(node.value);
  const paragraphs = flatten([node.item]).flatMap((entry) => (entry.type === PARAGRAPH && textOf(entry.value)) || []);
  if (paragraphs.length > 0) return shorten(paragraphs.join(' | '), type === PARAGRAPH ? Infinity : EXCERPT_CHARACTERS);
  const own = new Map([...node.item.attributes].filter(([key]) => key !== 'page'));
  if (!isTag(type)) {
    const lines = [{ ...node.item, attributes: own }, ...flatten(node.item.children)].map(lineOf);
    return lines.length === 1 ? lines.join() : shorten(lines.join('; '), EXCERPT_CHARACTERS);
  }
  const text = shorten(textIn(flatten(node.children)), EXCERPT_CHARACTERS);
  return lineOf({ type, value: text ? quoted(text) : undefined, attributes: own });
}

function placeOf(node: Node, { move, section }: Edit): string {
  if (move === 'page' || section === 'pages') return `page ${node.item.attributes.get('page') ?? node.page}`;
  const text = shorten(textIn(flatten([node])), LABEL_CHARACTERS);
  const where = section === 'tags' ? ` of ${pathOf(node.parent) || 'the root'}` : '';
  return `${text ? `${text}: ` : ''}item ${node.index + 1}${where}`;
}

/** `Document/Sect[2]/P[3]`, or `field "total"/action`. */
function pathOf(node: Node | undefined): string {
  const path: string[] = [];
  for (let at = node; at?.parent; at = at.parent) {
    if (!steps.has(at)) nameChildren(at.parent);
    path.unshift(steps.get(at) ?? labelOf(at));
  }
  return path.filter(Boolean).join('/');
}

function nameChildren({ type, children }: Node): void {
  for (const [label, alike] of groupKeyed(children, labelOf)) {
    // A tag that holds nothing but text is named for it.
    const name = label === 'text' && isTag(type) && children.length === 1 ? '' : label;
    for (const [index, child] of alike.entries()) steps.set(child, alike.length > 1 ? `${name}[${index + 1}]` : name);
  }
}

function labelOf({ type, item: { value } }: Node): string {
  if (isTag(type)) return type.slice(1, -1);
  if (!LABELLED.has(type) || value === undefined || value === '""') return type;
  return `${type} ${value.startsWith('"') ? quoted(shorten(textOf(value), LABEL_CHARACTERS)) : value}`;
}
