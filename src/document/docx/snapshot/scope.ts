import { type Item, unreadable } from '../../snapshot/item.js';
import { type Package, PartError } from '../package.js';
import type { Element } from '../xml.js';
import type { Packed } from '../zip.js';

/** Where an element lies, and so what the IDs in it stand for. */
export interface Scope {
  file: Package;
  part: string;
  /** The parts that the snapshot accounts for. The others are listed by name and hash. */
  seen: Set<Packed>;
  /** For each part, the properties that have been read, by their XML. */
  described: Map<string, Map<string, [key: string, value: string][]>>;
  styleName(id: string, isUsed: boolean): string;
}

export function readPart({ file, seen }: Pick<Scope, 'file' | 'seen'>, name: string): Element {
  const part = file.find(name);
  if (part) seen.add(part);
  return file.xml(name);
}

/** What `read` gives, or a line that says which part is damaged. */
export function guarded(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof PartError) return [unreadable(error.message)];
    throw error;
  }
}

/** A part that the file need not have. If it is damaged, `faults` says so, and the rest is read without it. */
export function optionalPart(
  scope: Pick<Scope, 'file' | 'seen'>,
  from: string,
  type: string,
): { part: string; root: Element | undefined; faults: Item[] } {
  let [part, root]: [string, Element?] = [''];
  const faults = guarded(() => {
    part = scope.file.targetOf(from, type) ?? '';
    if (part) root = readPart(scope, part);
    return [];
  });
  return { part, root, faults };
}
