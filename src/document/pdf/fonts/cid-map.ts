import { type CMap, parseCMap } from '#libpdf/text';
import { isPlainCidMap, withoutStrayMarks } from './plain-cmap.js';
import type { FontSource } from './source.js';

/** How a composite font's strings are cut into codes, and where those lead. */
export interface CidMap {
  vertical: boolean;
  lengthAt(bytes: Uint8Array, at: number): number;
  /** The CID is undefined unless Poppler surely finds the same code and CID. */
  lookUp(bytes: Uint8Array): { code: number; cid: number | undefined };
}

export function readCidMap({ objects, dict, read, characters }: FontSource): CidMap {
  const stream = objects.stream(dict, 'Encoding');
  if (stream && !characters.fault) {
    const data = read(stream);
    return embeddedMap(parseCMap(withoutStrayMarks(data)), isPlainCidMap(data) && !stream.dict.has('UseCMap'));
  }
  // The other predefined maps are data that we lack. Most of their codes have two bytes too.
  const name = objects.name(dict, 'Encoding') ?? '';
  const isIdentity = name === 'Identity-H' || name === 'Identity-V';
  return {
    vertical: /(^|-)V$/.test(name),
    lengthAt: () => 2,
    lookUp([high = 0, low]) {
      const code = high * 256 + (low ?? 0);
      return { code, cid: isIdentity && low !== undefined ? code : undefined };
    },
  };
}

function embeddedMap(map: CMap, isPlain: boolean): CidMap {
  const { codeToCid, codeToCidRanges } = map.inner;
  const singles = [...codeToCid].flatMap(([codeLength, cids]) =>
    [...cids].map(([code, cid]) => ({ from: code, to: code, cid, codeLength })),
  );
  const ranges = [...codeToCidRanges, ...singles];
  return {
    vertical: map.vertical,
    lengthAt: (bytes, at) => map.readCharCode(bytes, at).length,
    lookUp(bytes) {
      const { code, length } = map.readCharCode(bytes, 0);
      // Poppler cuts a string by the mapped codes, not the code space. So just one mapping may start like this code.
      const [range, rival] = ranges.filter(({ from, to, codeLength }) => {
        const shared = Math.min(length, codeLength);
        const start = code >>> (8 * (length - shared));
        return start >= from >>> (8 * (codeLength - shared)) && start <= to >>> (8 * (codeLength - shared));
      });
      const isSure = isPlain && range?.codeLength === length && bytes.length === length && !rival;
      return { code, cid: isSure ? range.cid + code - range.from : undefined };
    },
  };
}
