import { decodeName, type Holder, type PdfDict, PdfStream } from '../../pdf/objects.js';
import { HEADER_SEPARATOR } from '../diff/edits.js';
import { type Attributes, flatten, type Item, isTag, item, quoted, sorted, textOf, word } from '../item.js';
import { fieldName, keyOf } from './actions.js';
import { attachment } from './attachments.js';
import type { Claims, Piece } from './content.js';
import type { Source } from './source.js';
import { joinPieces } from './spacing.js';
import { entries, entry, languageOf } from './values.js';

/** The tag tree is walked first, to learn what content it claims. `finish` needs that content to have been read. */
export interface TagTree {
  claims: Claims;
  finish(): Item[];
}

/** An element whose content is yet to come. */
interface Element {
  dict: PdfDict;
  attributes: Attributes;
  headerIds: string[];
  page: number | undefined;
  kids: Kid[];
}
type Kid = { element: Element } | { pieces: Piece[] } | { line: Item };

/** The attributes that say what an element means. Those of layout are left to the pixel check. */
const MEANINGS = {
  scope: 'Scope',
  'row-span': 'RowSpan',
  'column-span': 'ColSpan',
  summary: 'Summary',
  numbering: 'ListNumbering',
  role: 'Role',
  checked: 'checked',
  description: 'Desc',
};

export function walkTags(source: Source): TagTree {
  const { objects } = source;
  const root = objects.dict(source.catalog, 'StructTreeRoot');
  const claims: Claims = { marked: new Map(), objects: new Map() };
  const [seen, open] = [new Set<object>(), new Set<object>()];

  const claim = (scope: PdfDict | PdfStream | undefined, id: number | undefined): Kid[] => {
    if (!scope || id === undefined) return [];
    const ids = claims.marked.get(scope) ?? new Map<number, Piece[]>();
    const pieces = ids.get(id) ?? [];
    claims.marked.set(scope, ids.set(id, pieces));
    return [{ pieces }];
  };

  const readKid = (stored: Holder, page: PdfDict | undefined): Kid[] => {
    const kid = objects.resolve(stored);
    if (typeof kid === 'number') return claim(page, kid);
    if (!(kid instanceof Map)) return [];
    const ownPage = source.document.objects.dict(kid, 'Pg') ?? page;
    if (kid.has('MCID')) return claim(objects.stream(kid, 'Stm') ?? ownPage, objects.number(kid, 'MCID'));
    if (kid.has('Obj')) return readObject(source, kid, claims);
    // An element that two parents share is no loop. It is read where it first appears.
    if (seen.has(kid) && !open.has(kid)) return [{ line: item('repeat', entry(source, kid, 'S')) }];
    if (!source.mayEnter(kid, seen, open.size)) return [];
    return [{ element: readElement(kid, ownPage) }];
  };

  const readElement = (dict: PdfDict, page: PdfDict | undefined): Element => {
    const element: Element = { dict, attributes: {}, headerIds: [], page: source.pageNumber(page), kids: [] };
    open.add(dict);
    const extras = source.part(() => {
      element.kids = objects.list(dict, 'K').flatMap((kid) => readKid(kid, page));
      Object.assign(element, readAttributes(source, dict, root));
      return objects.list(dict, 'AF').flatMap((file) => attachment(source, file));
    });
    open.delete(dict);
    for (const line of extras) element.kids.push({ line });
    return element;
  };

  const top = root ? readElement(root, undefined).kids : [];
  return { claims, finish: () => printTree(source, top) };
}

/** Custom tag types and the types that they stand for. */
export function readRoles(source: Source): Item[] {
  const { objects } = source;
  const root = objects.dict(source.catalog, 'StructTreeRoot');
  const maps = [
    objects.dict(root, 'RoleMap'),
    ...objects.list(root, 'Namespaces').map((space) => objects.dict(space, 'RoleMapNS')),
  ];
  const roles = maps.flatMap((map) =>
    [...(map?.keys() ?? [])].map((custom) => {
      const standard = objects.resolve(objects.list(map, custom)[0]);
      return item('role', word(decodeName(custom)), {
        means: typeof standard === 'string' && word(decodeName(standard)),
      });
    }),
  );
  return sorted(roles);
}

function readObject(source: Source, reference: PdfDict, claims: Claims): Kid[] {
  // Flattening a form often leaves its tags behind. A lost annotation shows in its own section.
  const object = source.document.objects.get(reference, 'Obj');
  if (object instanceof PdfStream) {
    const pieces = claims.objects.get(object) ?? [];
    claims.objects.set(object, pieces);
    return [{ pieces }];
  }
  const type = entry(source, object, 'Subtype');
  return [{ line: item('annotation', type, { field: type === 'Widget' && quoted(fieldName(source, object)) }) }];
}

function readAttributes(source: Source, dict: PdfDict, root: Holder): Pick<Element, 'attributes' | 'headerIds'> {
  const { objects } = source;
  const classes = objects.list(dict, 'C').map((name) => String(objects.resolve(name)));
  // The element's own attributes come last, and win over those of its classes.
  const owners = [
    ...classes.flatMap((name) => objects.list(objects.dict(root, 'ClassMap'), name)),
    ...objects.list(dict, 'A'),
  ];
  const merged: PdfDict = new Map(owners.flatMap((owner) => [...(objects.entries(owner) ?? [])]));
  for (const span of ['RowSpan', 'ColSpan']) if (objects.number(merged, span) === 1) merged.delete(span);
  return {
    attributes: {
      ...entries(source, dict, { alt: 'Alt', 'actual-text': 'ActualText', title: 'T', expansion: 'E' }),
      language: languageOf(source, dict),
      namespace: entry(source, dict.get('NS'), 'NS'),
      ...(merged.size > 0 && entries(source, merged, MEANINGS)),
    },
    headerIds: objects.list(merged, 'Headers').map((id) => keyOf(objects.resolve(id)) ?? ''),
  };
}

function printTree(source: Source, top: Kid[]): Item[] {
  const { objects } = source;
  const byId = new Map<string | undefined, Item>();
  const headed: [Item, string[]][] = [];
  const print = ({ dict, attributes, headerIds, page, kids }: Element): Item => {
    const pieces = kids.flatMap((kid) => ('pieces' in kid ? kid.pieces : []));
    const all = printKids(kids, print);
    // Next to other content, a path is an underline or a border, unless alt text says that it means something.
    const others = all.filter(({ type }) => type !== 'drawing');
    const children = others.length > 0 && attributes.alt === undefined ? others : all;
    const [only] = children;
    const inline = children.length === 1 && only?.type === 'text';
    const holdsOnlyTags = children.length > 0 && children.every(({ type }) => isTag(type));
    const marks = (read: (piece: Piece) => string | undefined, separator: string): string | undefined =>
      [...new Set(pieces.flatMap((piece) => read(piece) ?? []))].join(separator) || undefined;
    const line = item(`<${word(decodeName(objects.name(dict, 'S') ?? ''))}>`, inline ? only.value : undefined, {
      page: !holdsOnlyTags && (pageRange(pieces) ?? page),
      ...attributes,
      'text-language': marks(({ context }) => context.language, ','),
      'text-alt': quoted(marks(({ context }) => context.alt, ' ')),
    });
    if (!inline) line.children = children;
    byId.set(keyOf(objects.get(dict, 'ID')), line);
    if (headerIds.length > 0) headed.push([line, headerIds]);
    return line;
  };
  const items = printKids(top, print);
  // Writers number their IDs as they go, so a cell names its headers by their text.
  const textFor = (header: Item | undefined): string =>
    header
      ? flatten([header])
          .map(({ value }) => textOf(value))
          .filter(Boolean)
          .join(' ')
      : '⟨missing⟩';
  for (const [cell, ids] of headed) {
    cell.attributes.set('headers', quoted(ids.map((id) => textFor(byId.get(id))).join(HEADER_SEPARATOR)));
  }
  return items;
}

/** Content that follows on is one line, however many marked stretches it was written in. */
function printKids(kids: Kid[], print: (element: Element) => Item): Item[] {
  const items: Item[] = [];
  let run: Piece[] = [];
  const endRun = (): void => {
    const text = joinPieces(run.filter(({ kind }) => kind === 'text'));
    const images = run.filter(({ kind }) => kind === 'image');
    if (text !== '') items.push(item('text', quoted(text)));
    for (const { kind } of images) items.push(item(kind));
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
