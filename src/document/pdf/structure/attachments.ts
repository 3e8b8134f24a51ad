import { addAttributes, type Item, item, quoted, sha256, sorted } from '../../snapshot/item.js';
import type { Holder } from '../objects/objects.js';
import { decodeStream } from '../objects/streams.js';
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

export function attachment(source: Source, holder: Holder, fallbackName?: string): Item[] {
  const { objects } = source;
  const specification = objects.resolve(holder);
  if (specification === null) return [];
  const name = quoted(fileName(source, specification)) ?? fallbackName;
  const line = item(
    'attachment',
    name,
    entries(source, specification, { description: 'Desc', relationship: 'AFRelationship' }),
  );
  line.children = source.part(() => {
    const embedded = objects.dict(specification, 'EF');
    const stream = objects.stream(embedded, 'UF') ?? objects.stream(embedded, 'F');
    if (!stream) return [];
    // An attached image may keep its codec as a filter, and is then the file as it stands.
    const decoded = decodeStream(objects, stream);
    const data = decoded.fault ? source.data(stream) : decoded.data;
    addAttributes(line, { type: entry(source, stream, 'Subtype'), bytes: data.length, sha256: sha256(data) });
    return [];
  });
  return [line];
}
