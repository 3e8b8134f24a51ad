import { sha256 } from '../../../model/digest.js';
import { type Attributes, addAttributes, type Item, item, quoted, sorted } from '../../snapshot/item.js';
import type { Holder } from '../objects/objects.js';
import { details } from './details.js';

import type { Source } from './source.js';
import { entries, entry, fileName, printValue } from './values.js';

/** The files of the document as a whole. Those pinned to a page are listed with their annotation. */
export function readAttachments(source: Source): Item[] {
  const { objects, catalog } = source;
  const named = source.treeEntries(objects.get(catalog.get('Names'), 'EmbeddedFiles'), 'Names');
  const files = new Map(
    objects.list(catalog, 'AF').map((file) => [objects.resolve(file), undefined as string | undefined]),
  );
  for (const [key, file] of named) files.set(objects.resolve(file), printValue(source, key));
  return sorted([...files].flatMap(([file, key]) => attachment(source, file, key)));
}

/** Those that belong to a page or an annotation. */
export function associatedFiles(source: Source, holder: Holder): Item[] {
  return source.reading.hasAdditions ? source.list(holder, 'AF').flatMap((file) => attachment(source, file)) : [];
}

/** A file may have a second name, for readers that know no Unicode. */
export function fileDetails(source: Source, specification: Holder): Attributes {
  if (!source.reading.hasAdditions) return {};
  const [unicode, plain] = ['UF', 'F'].map((key) => entry(source, specification, key));
  return { 'plain-name': unicode && unicode !== plain ? plain : undefined, ...details(source, 'file', specification) };
}

export function attachment(source: Source, holder: Holder, fallbackName?: string): Item[] {
  const { objects } = source;
  const specification = objects.resolve(holder);
  if (specification === null) return [];
  const name = quoted(fileName(source, specification)) ?? fallbackName;
  const line = item('attachment', name, {
    ...entries(source, specification, { description: 'Desc', relationship: 'AFRelationship' }),
    ...fileDetails(source, specification),
  });
  line.children = source.part(() => {
    const embedded = objects.dict(specification, 'EF');
    const stream = objects.stream(embedded, 'UF') ?? objects.stream(embedded, 'F');
    if (!stream) return [];
    const data = source.file(stream);
    addAttributes(line, { type: entry(source, stream, 'Subtype'), bytes: data.length, sha256: sha256(data) });
    return [];
  });
  return [line];
}
