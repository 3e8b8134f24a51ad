import { asBuffer } from '../objects/objects.js';
import { readCidMap } from './cid-map.js';
import { readCidMetrics } from './cid-metrics.js';
import type { Codes, Entry } from './glyph.js';
import { once } from './lazy.js';
import type { FontSource } from './source.js';

/** A font whose codes lead to numbered characters, or CIDs, of its descendant. */
export function compositeCodes(source: FontSource): Codes {
  const { objects, descendant } = source;
  const { vertical, lengthAt, lookUp } = readCidMap(source);
  const metricsOf = readCidMetrics(objects, descendant, vertical);
  const glyphMap = once(() => {
    const stream = objects.stream(descendant, 'CIDToGIDMap');
    return stream && asBuffer(source.read(stream));
  });

  const entry = (bytes: Uint8Array): Entry => {
    const { code, cid } = lookUp(bytes);
    const { advance, origin, sure } = metricsOf(cid ?? 0);
    const hasUnicodeMap = objects.stream(source.dict, 'ToUnicode') !== undefined;
    return {
      code,
      advance,
      origin,
      placed: cid !== undefined && sure && !source.isOdd,
      choose() {
        if (cid === undefined) return undefined;
        const map = glyphMap();
        return source.program()?.byCid(cid, map && 2 * cid + 2 <= map.length ? map.readUInt16BE(2 * cid) : undefined);
      },
      substitute() {
        const character = cid ?? `${objects.name(source.dict, 'Encoding') ?? source.whole()} ${code}`;
        return `${source.name} ${source.collection()} ${character}`;
      },
      character: () => `${hasUnicodeMap} ${source.collection()} ${code} ${cid}`,
    };
  };
  return { vertical, lengthAt, entry };
}
