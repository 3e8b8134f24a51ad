import {
  type Attributes,
  addAttributes,
  flatten,
  HEADER_SEPARATOR,
  type Item,
  isTag,
  item,
  quoted,
  textIn,
} from '../../snapshot/item.js';
import type { Piece } from './content.js';
import { joinPieces } from './spacing.js';

/** An element of the tag tree. Its lists of pieces are filled when the pages' content is read. */
export interface Element {
  type: string;
  id: string | undefined;
  page: number | undefined;
  attributes: Attributes;
  headerIds: string[];
  kids: Kid[];
}

export type Kid = { element: Element } | { pieces: Piece[] } | { line: Item };

/** `unmet` has the lists whose content is not on the page that their tag names. */
export function printTags(top: Kid[], unmet: Set<Piece[]>): Item[] {
  const byId = new Map<string | undefined, Item>();
  const headed: [Item, string[]][] = [];
  const print = (element: Element): Item => {
    const line = lineFor(element, printKids(element.kids, print));
    const missing = element.kids.filter((kid) => 'pieces' in kid && unmet.has(kid.pieces)).length;
    if (missing > 0) addAttributes(line, { 'missing-content': missing });
    byId.set(element.id, line);
    if (element.headerIds.length > 0) headed.push([line, element.headerIds]);
    return line;
  };
  const items = printKids(top, print);
  // Writers number their IDs as they go, so a cell names its headers by their text.
  for (const [cell, ids] of headed) {
    const texts = ids.map((id) => byId.get(id)).map((header) => (header ? textIn(flatten([header])) : '⟨missing⟩'));
    cell.attributes.set('headers', quoted(texts.join(HEADER_SEPARATOR)));
  }
  return items;
}

/** Text that is all that a tag holds goes on the tag's own line. */
function lineFor({ type, attributes, page, kids }: Element, content: Item[]): Item {
  // Next to other content, a path is an underline or a border, unless alt text says that it means something.
  const others = content.filter((child) => child.type !== 'drawing');
  const children = others.length > 0 && attributes.alt === undefined ? others : content;
  const holdsOnlyTags = children.length > 0 && children.every((child) => isTag(child.type));
  if (holdsOnlyTags) return item(type, undefined, attributes, children);

  const pieces = kids.flatMap((kid) => ('pieces' in kid ? kid.pieces : []));
  const marked = (key: 'language' | 'alt' | 'expansion', separator: string): string | undefined =>
    [...new Set(pieces.map(({ context }) => context[key]).filter(Boolean))].join(separator) || undefined;
  const text = children.length === 1 && children[0]?.type === 'text' ? children[0].value : undefined;
  const line = item(type, text, { page: pageRange(pieces) ?? page }, text === undefined ? children : []);
  addAttributes(line, attributes);
  addAttributes(line, {
    'text-language': marked('language', ','),
    'text-alt': quoted(marked('alt', ' ')),
    'text-expansion': quoted(marked('expansion', ' ')),
  });
  return line;
}

/** Content that follows on is one line, however many marked stretches it was written in. */
function printKids(kids: Kid[], print: (element: Element) => Item): Item[] {
  const items: Item[] = [];
  let run: Piece[] = [];
  const endRun = (): void => {
    if (run.length === 0) return;
    const text = joinPieces(run.filter(({ kind }) => kind === 'text'));
    if (text !== '') items.push(item('text', quoted(text)));
    for (const { kind } of run) if (kind === 'image') items.push(item(kind));
    if (run.some(({ kind }) => kind === 'drawing')) items.push(item('drawing'));
    run = [];
  };
  for (const kid of kids) {
    if ('pieces' in kid) for (const piece of kid.pieces) run.push(piece);
    else {
      endRun();
      items.push('line' in kid ? kid.line : print(kid.element));
    }
  }
  endRun();
  return items;
}

function pageRange(pieces: Piece[]): string | undefined {
  const pages = pieces.map(({ page }) => page).sort((a, b) => a - b);
  return pages[0] === pages.at(-1) ? pages[0]?.toString() : `${pages[0]}-${pages.at(-1)}`;
}
