import { type Item, isTag, item, lineOf, textOf } from '../../document/snapshot/item.js';
import { RUN } from '../../document/snapshot/spans.js';
import type { PageRange } from '../../model/page-list.js';
import type { Section } from '../../model/structure.js';
import type { Pairable } from './align.js';
import { pageSpanOf, type Renumber } from './pages.js';

/** An item made ready for matching. Page numbers in it are the same on both sides; `item` has them as printed. */
export interface Node extends Pairable<Node> {
  item: Item;
  type: string;
  value: string | undefined;
  /** All but `page`. */
  attributes: Map<string, string>;
  /** Its own pages, or empty. */
  place: string;
  /** As printed: its own page, else the first one below it, else the one above it. */
  page: number | undefined;
  parent: Node | undefined;
  /** Among its parent's children. */
  index: number;
  children: Node[];
  /** Equal for equal attributes, for equal children, and for equal subtrees. */
  attributesId: number;
  childrenId: number;
  treeId: number;
  /** How the text in and below it starts and ends. */
  head: string;
  tail: string;
}

/** Enough text to tell one thing from another. */
export const EDGE_CHARACTERS = 12;

/** Sections that list page after page. */
export const PAGED: readonly Section[] = ['artifacts', 'untagged', 'invisible', 'annotations', 'fields'];

/** Gives equal strings equal numbers. Both sides share one. */
export function makeInterner(): (text: string) => number {
  const ids = new Map<string, number>();
  return (text) => ids.get(text) ?? ids.set(text, ids.size).size - 1;
}

/** A root that holds a section's items. */
export function buildTree(section: Section, items: Item[], renumber: Renumber, intern: (text: string) => number): Node {
  const build = (entry: Item, above: PageRange | undefined): Node => {
    const pages = pageSpanOf(entry);
    // A tag's text is printed on its line, but may gain neighbours or move to another tag.
    const inline = isTag(entry.type) && entry.value !== undefined;
    const below = inline ? [item('text', entry.value), ...entry.children] : entry.children;
    // A Word paragraph's runs are not matched one by one, as an edit may cut and join them anywhere.
    const children: Node[] = [];
    let runs = '';
    for (const child of below) {
      if (child.type === RUN) runs += `${lineOf(child)}\n`;
      else children.push(build(child, pages ?? above));
    }
    const value = inline || (entry.type === 'page' && pages) ? undefined : entry.value;

    const attributes = new Map(entry.attributes);
    if (pages) attributes.delete('page');
    const target = Number(attributes.get('to-page'));
    if (target > 0) attributes.set('to-page', String(renumber(target)));

    const text = textOf(value);
    const attributesId = intern(
      attributes.size === 0
        ? ''
        : Array.from(attributes, ([key, printed]) => `${key}=${printed}`)
            .sort()
            .join(' '),
    );
    const childrenId = intern(children.map((child) => child.treeId).join());
    const node: Node = {
      item: entry,
      type: entry.type,
      value,
      attributes,
      place: pages ? `${renumber(pages.first)} ${renumber(pages.last)}` : '',
      page: pages?.first ?? children.find((child) => child.page)?.page ?? above?.first,
      parent: undefined,
      index: 0,
      partner: undefined,
      children,
      attributesId,
      childrenId,
      treeId: intern(`${entry.type} ${value ?? ''} ${attributesId} ${childrenId} ${runs}`),
      head: children.reduce(
        (head, child) => (head + child.head).slice(0, EDGE_CHARACTERS),
        text.slice(0, EDGE_CHARACTERS),
      ),
      tail: children.reduce((tail, child) => (tail + child.tail).slice(-EDGE_CHARACTERS), text.slice(-EDGE_CHARACTERS)),
    };
    for (const [index, child] of children.entries()) [child.parent, child.index] = [node, index];
    return node;
  };
  // What lies on a moved page moves with it, and is not reported again.
  const rank = (entry: Item): number => renumber(pageSpanOf(entry)?.first ?? 0);
  const ordered = PAGED.includes(section) ? items.toSorted((a, b) => rank(a) - rank(b)) : items;
  return build(item(section, undefined, {}, ordered), undefined);
}
