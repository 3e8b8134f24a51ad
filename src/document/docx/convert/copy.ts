import { posix } from 'node:path';
import { zipSync } from 'fflate';
import { sha256 } from '../../../model/digest.js';
import { quote } from '../../../model/printable.js';
import { type Package, PartError, type Relationship } from '../package.js';
import { decodeXml } from '../xml.js';
import type { Packed } from '../zip.js';
import { freezeFields } from './fields.js';
import { withoutLinkedImages, withoutOutsideTargets } from './links.js';

/** The relationships that stand for something on a page, and what messages call it. */
const SHOWN: Record<string, string> = {
  image: 'picture',
  aFChunk: 'inserted file',
  subDocument: 'subdocument',
  header: 'header',
  footer: 'footer',
  chart: 'chart',
};

/** Something that Word would show and LibreOffice is not given, or drops. */
export interface Undrawn {
  /** `the linked picture "logo.png"` */
  what: string;
  /** Equal for equal content. */
  identity: string;
}

export interface Copy {
  zip: Uint8Array;
  /** Of the XML that is laid out. */
  textBytes: number;
  undrawn: Undrawn[];
}

/**
 * The package as LibreOffice gets it: with steady fields, no way out of it, and zipped in one plain way.
 * LibreOffice passes over a damaged part in silence, so that throws a `PartError` unless it is allowed.
 */
export function copyForOffice(source: Package, allowDamaged: boolean): Copy {
  const undrawn: Undrawn[] = [];
  let textBytes = 0;

  const copyPart = (from: Package, part: Packed): Uint8Array => {
    const { name, bytes } = from.part(part.name);
    const inner = from.inner.get(part);
    if (inner?.isWord()) return copyPackage(inner);
    if (/\.rels$/i.test(name)) return Buffer.from(withoutOutsideTargets(from.xml(name)));
    for (const related of from.relationships(name).values()) undrawn.push(...undrawnOf(from, related));
    if (name !== from.main && !/(wordprocessingml|drawingml)\..*\+xml$/.test(from.contentType(name))) {
      return withoutLinkedImages(bytes);
    }
    from.xml(name);
    textBytes += bytes.length;
    return Buffer.from(freezeFields(decodeXml(bytes).replace(/^<\?xml\s[^>]*>/, '')));
  };

  const copyPackage = (from: Package): Uint8Array => {
    const files = [...from.parts.keys()].sort().flatMap((key) => {
      const part = from.parts.get(key) as Packed;
      try {
        return [[part.name, copyPart(from, part)]];
      } catch (error) {
        if (!allowDamaged || !(error instanceof PartError)) throw error;
        undrawn.push({ what: `the damaged part ${quote(part.name)}`, identity: sha256(part.bytes) });
        return [];
      }
    });
    return zipSync(Object.fromEntries(files), { level: 0, mtime: '2000-01-01' });
  };

  return { zip: copyPackage(source), textBytes, undrawn };
}

function undrawnOf(from: Package, { type, target, isExternal }: Relationship): Undrawn[] {
  if (!Object.hasOwn(SHOWN, type)) return [];
  if (isExternal) return [{ what: `the linked ${SHOWN[type]} ${quote(target)}`, identity: target }];
  const [part, name] = [from.find(target), quote(posix.basename(target))];
  if (!part) return [{ what: `the missing ${SHOWN[type]} ${name}`, identity: type }];
  const isDropped = type === 'aFChunk' && !from.inner.get(part)?.isWord();
  return isDropped ? [{ what: `the ${SHOWN[type]} ${name}`, identity: sha256(part.bytes) }] : [];
}
