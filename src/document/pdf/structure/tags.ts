import { type Item, item, quoted, sorted, word } from '../../snapshot/item.js';
import { type Holder, type PdfDict, PdfStream } from '../objects/objects.js';
import { fieldName, keyOf } from './actions.js';
import { attachment } from './attachments.js';
import type { Claims, Piece } from './content.js';
import { details } from './details.js';
import { printWhole } from './nested.js';
import type { Source } from './source.js';
import { type Element, type Kid, printTags } from './tag-lines.js';
import { entries, entry, languageOf } from './values.js';

/** The tag tree is walked first, to learn what content it claims. `finish` needs that content to have been read. */
export interface TagTree {
  claims: Claims;
  finish(): Item[];
}

const DESCRIPTIONS = { alt: 'Alt', 'actual-text': 'ActualText', title: 'T', expansion: 'E' };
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
  const claims: Claims = { marked: new Map(), objects: new Map(), unmet: new Set() };
  const [seen, open] = [new Set<object>(), new Set<object>()];

  const claim = (scope: PdfDict | PdfStream | undefined, id: number | undefined): Kid | undefined => {
    if (!scope || id === undefined) return undefined;
    const ids = claims.marked.get(scope) ?? new Map<number, Piece[]>();
    if (ids.has(id)) return { line: item('repeat', 'content') };
    const pieces: Piece[] = [];
    claims.marked.set(scope, ids.set(id, pieces));
    if (scope instanceof Map) claims.unmet.add(pieces);
    return { pieces };
  };

  const readKid = (stored: Holder, page: PdfDict | undefined): Kid | undefined => {
    const kid = objects.resolve(stored);
    if (typeof kid === 'number') return claim(page, kid);
    if (!(kid instanceof Map)) return undefined;
    const ownPage = source.document.objects.dict(kid, 'Pg') ?? page;
    const isA = (type: string): boolean => source.reading.knowsNull && objects.name(kid, 'Type') === type;
    if (source.has(kid, 'MCID') || isA('MCR'))
      return claim(objects.stream(kid, 'Stm') ?? ownPage, objects.number(kid, 'MCID'));
    if (source.has(kid, 'Obj') || isA('OBJR')) return readObject(source, kid, claims);
    // An element that two parents share is no loop. It is read where it first appears.
    if (seen.has(kid) && !open.has(kid)) return { line: item('repeat', entry(source, kid, 'S')) };
    return source.mayEnter(kid, seen, open.size) ? { element: readElement(kid, ownPage) } : undefined;
  };

  const readKids = (dict: PdfDict, page: PdfDict | undefined): Kid[] => {
    const kids: Kid[] = [];
    open.add(dict);
    const extras = source.part(() => {
      for (const stored of objects.list(dict, 'K')) {
        const kid = readKid(stored, page);
        if (kid) kids.push(kid);
      }
      return objects.list(dict, 'AF').flatMap((file) => attachment(source, file));
    });
    open.delete(dict);
    for (const line of extras) kids.push({ line });
    return kids;
  };

  const readElement = (dict: PdfDict, page: PdfDict | undefined): Element =>
    Object.assign(describeElement(source, dict, root), { page: source.pageNumber(page), kids: readKids(dict, page) });

  const top = root ? readKids(root, undefined) : [];
  return { claims, finish: () => printTags(top, claims.unmet) };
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
    source.keys(map).map((custom) => {
      const standard = objects.resolve(objects.list(map, custom)[0]);
      return item('role', word(source.reading.name(custom)), {
        means: typeof standard === 'string' && word(source.reading.name(standard)),
      });
    }),
  );
  return sorted(roles);
}

function readObject(source: Source, reference: PdfDict, claims: Claims): Kid {
  // Flattening a form often leaves its tags behind. A lost annotation shows in its own section.
  const object = source.document.objects.get(reference, 'Obj');
  if (object instanceof PdfStream) {
    const pieces = claims.objects.get(object) ?? [];
    claims.objects.set(object, pieces);
    return { pieces };
  }
  const type = entry(source, object, 'Subtype');
  return { line: item('annotation', type, { field: type === 'Widget' && quoted(fieldName(source, object)) }) };
}

/** Those that the element has itself win over those of its classes. */
function attributeObjects(source: Source, dict: PdfDict, root: Holder): PdfDict {
  const { objects } = source;
  const merged: PdfDict = new Map();
  const merge = (owners: Holder[]): void => {
    for (const owner of owners)
      for (const [key, value] of objects.entries(owner) ?? []) if (source.has(owner, key)) merged.set(key, value);
  };
  for (const name of objects.list(dict, 'C'))
    merge(objects.list(objects.dict(root, 'ClassMap'), String(objects.resolve(name))));
  merge(objects.list(dict, 'A'));
  for (const span of ['RowSpan', 'ColSpan']) if (objects.number(merged, span) === 1) merged.delete(span);
  return merged;
}

function describeElement(source: Source, dict: PdfDict, root: Holder): Omit<Element, 'page' | 'kids'> {
  const { objects } = source;
  const meanings = attributeObjects(source, dict, root);
  const attributes = entries(source, dict, DESCRIPTIONS);
  attributes.language = languageOf(source, dict);
  attributes.namespace = entry(source, dict.get('NS'), 'NS');
  if (source.reading.hasAdditions && meanings.size > 0)
    attributes.aria = printWhole(source, new Map([...meanings].filter(([key]) => /^(role$|aria-)/.test(key))));
  return {
    type: `<${word(source.reading.name(objects.name(dict, 'S') ?? ''))}>`,
    id: keyOf(objects.get(dict, 'ID')),
    attributes: Object.assign(
      attributes,
      entries(source, meanings, MEANINGS),
      details(source, 'tag', dict),
      details(source, 'tagAttributes', meanings),
    ),
    headerIds: objects.list(meanings, 'Headers').map((id) => keyOf(objects.resolve(id)) ?? ''),
  };
}
