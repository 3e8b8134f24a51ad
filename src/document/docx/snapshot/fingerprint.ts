import { sha256 } from '../../../model/digest.js';
import { type Item, item, quoted, word } from '../../snapshot/item.js';
import { type Package, PartError } from '../package.js';
import type { Element } from '../xml.js';
import { isXmlName, type Packed } from '../zip.js';
import { readPart, type Scope } from './scope.js';

/** Lets a caller list some of what an element holds. That is then left out of the hash, and so is told only once. */
export interface Extractor {
  /** Gives what is left of the element to hash. */
  element?(found: Element, scope: Scope): Element;
  /** Gets the hash of a part that is not XML, or an external address in quotes. */
  target?(description: string): void;
}

const HASH_CHARACTERS = 16;

/** Numbers and GUIDs that only tie one element to another. They count by the order in which they first appear. */
const ID =
  /^(id|w:id|x:id|modelId|srcId|destId|cxnId|parTransId|sibTransId|presAssocID|o:spid|ShapeID|ObjectID|relId|p:itemID|w:numId|w:abstractNumId)$/;
const HOLDS_ID = /^(c:axId|c:crossAx|x:uniqueId|w:guid|w:nsid|w:tmpl|w:id|w:numId|w:abstractNumId|x:docId)$/;
const DROPPED = /^(w:rsids?|w:proofErr|w:lastRenderedPageBreak|x:creationId|x:paraId|p:created|p:modified)$/;

const hashes = new WeakMap<Packed, string>();

/** A hash of the element and of the parts that it refers to, the same however the XML is spelled. */
export function fingerprint(root: Element, scope: Scope, extractor: Extractor = {}): string {
  const pieces: string[] = [];
  const ids = new Map<string, number>();
  const numbered = (id: string): string => `#${ids.get(id) ?? ids.set(id, ids.size).size - 1}`;

  const follow = (id: string, within: Scope): void => {
    const found = within.file.relationships(within.part).get(id);
    if (found && !found.isExternal && isXml(within.file, found.target)) {
      const isNew = !ids.has(found.target);
      pieces.push(numbered(found.target));
      if (isNew) visit(readPart(within, found.target), { ...within, part: found.target });
    } else if (extractor.target) extractor.target(describeTarget(within, id));
    else pieces.push(describeTarget(within, id));
  };
  const visit = (given: Element, within: Scope): void => {
    if (DROPPED.test(given.name)) return;
    const { name, attributes, text, children } = extractor.element?.(given, within) ?? given;
    // In a file's own data, as in custom XML, an ID is content.
    const isOffice = !name.startsWith('{') && name.includes(':');
    pieces.push('<', name, text);
    for (const key of Object.keys(attributes).sort()) {
      if (DROPPED.test(key)) continue;
      const value = attributes[key] as string;
      pieces.push(key);
      if (value && (key.startsWith('r:') || key === 'o:relid')) follow(value, within);
      else pieces.push(isOffice && (ID.test(key) || HOLDS_ID.test(name)) ? numbered(value) : value);
    }
    for (const below of children) visit(below, within);
    pieces.push('>');
  };
  visit(root, scope);
  return shortHash(pieces.join('\0'));
}

/** What a relationship leads to: an address in quotes, which is never opened, or the hash of a part. */
export function describeTarget(scope: Scope, id: string): string {
  if (id === '') return 'none';
  const found = scope.file.relationships(scope.part).get(id);
  if (!found) throw new PartError(`${scope.part} refers to ${id}, which is not among its relationships`);
  return found.isExternal ? quoted(found.target) : hashOfPart(scope, found.target);
}

/** A zip, such as a chart's workbook, is hashed by its parts. */
export function hashOfPart(scope: Scope, name: string): string {
  const { file, seen } = scope;
  const part = file.part(name);
  seen.add(part);
  const inner = file.inner.get(part);
  if (!inner && isXml(file, name)) return fingerprint(file.xml(name), { ...scope, part: name });
  const hash = hashes.get(part) ?? shortHash(inner ? listInner({ ...scope, file: inner }) : part.bytes);
  hashes.set(part, hash);
  return hash;
}

export function unknown(found: Element, scope: Scope): Item {
  return item('unknown', undefined, { name: word(found.name), hash: fingerprint(found, scope) });
}

function listInner(scope: Scope): string {
  const lines = [...scope.file.parts].map(([key, { name, bytes, fault }]) => {
    if (fault) throw new PartError(`${name}, in an embedded file, cannot be unpacked: ${fault}`);
    try {
      return `${key} ${hashOfPart(scope, name)}`;
    } catch (error) {
      // Other programs' files follow other rules.
      if (error instanceof PartError) return `${key} ${shortHash(bytes)}`;
      throw error;
    }
  });
  return lines.sort().join('\n');
}

/** An SVG picture may have a DTD, so it counts by its bytes. */
function isXml(file: Package, name: string): boolean {
  return isXmlName(name) && file.find(name) !== undefined;
}

function shortHash(data: string | Uint8Array): string {
  return sha256(data).slice(0, HASH_CHARACTERS);
}
