import { objectHeader, readContainer, readObject } from './indirect.js';
import { DIRECT, Objects, type PdfDict, PdfRef } from './objects.js';
import { type Found, searchObjects } from './search.js';
import { FREE, readSections, type XRefEntry } from './sections.js';
import { type Security, unlock } from './security.js';

/** Where a file's objects lie, and how to decrypt them. */
export interface Xref {
  entries: Map<number, XRefEntry>;
  /** The objects that Poppler would find by searching, if one is needed that is not listed. */
  searched(): Found['entries'];
  /** One more than the highest object number, by the trailer. */
  size: number;
  root: PdfRef | null;
  info: PdfRef | null;
  security: Security | null;
  /** Whether the table had faults. Poppler may mend them in another way. */
  repaired: boolean;
  /** Whether an older section could not be read. */
  partial: boolean;
}

/** Reads the table, and rebuilds it where Poppler would. Throws if the file cannot be decrypted. */
export function readXref(bytes: Buffer, password: string | undefined): Xref {
  const { entries, trailer: newest, whole, conflicting } = readSections(bytes);
  let misplaced = false;
  for (const [number, entry] of entries) {
    if (entry.type !== 'uncompressed') continue;
    // macOS lists unused numbers as objects at offset 0.
    if (entry.offset > 0 && objectHeader(bytes, entry.offset)?.ref.number === number) continue;
    misplaced ||= entry.offset > 0;
    entries.delete(number);
  }
  const hasCatalog = (dict: PdfDict | undefined): boolean =>
    (entries.get(reference(dict, 'Root')?.number ?? -1) ?? FREE) !== FREE;
  // Poppler does without an object that a cross-reference stream has lost, unless it is the catalog.
  const searches = DIRECT.name(newest, 'Type') !== 'XRef';
  const found = !whole || !hasCatalog(newest) || (misplaced && searches) ? searchObjects(bytes) : undefined;
  const listed = new Set(found && [...entries.keys()].filter((number) => entries.get(number) !== FREE));
  for (const [number, entry] of found?.entries ?? []) if (!listed.has(number)) entries.set(number, entry);

  const trailers = [newest, ...(found?.trailers ?? [])].filter((dict) => reference(dict, 'Root'));
  const trailer = trailers.find(hasCatalog) ?? trailers[0];
  const stored = new Objects(({ number }) => {
    const entry = entries.get(number);
    return entry?.type === 'uncompressed' ? readObject(bytes, entry.offset, DIRECT).value : null;
  });
  const security = unlock(stored, trailer, password);
  for (const { number: container, offset } of found?.containers ?? []) {
    for (const [number, { index }] of readContainer(stored, readObject(bytes, offset, stored, security))?.members ??
      []) {
      const later = (found?.entries.get(number)?.offset ?? 0) > offset;
      if (!listed.has(number) && !later) entries.set(number, { type: 'compressed', container, index });
    }
  }

  let searched: Found['entries'] | undefined = searches && !found ? undefined : new Map();
  return {
    entries,
    searched: () => (searched ??= searchObjects(bytes).entries),
    size: DIRECT.integer(trailer, 'Size') ?? 0,
    root: reference(trailer, 'Root'),
    info: reference(trailer, 'Info'),
    security,
    repaired: found !== undefined || misplaced || conflicting,
    partial: !whole && newest !== undefined,
  };
}

function reference(trailer: PdfDict | undefined, key: string): PdfRef | null {
  const stored = trailer?.get(key);
  return stored instanceof PdfRef ? stored : null;
}
