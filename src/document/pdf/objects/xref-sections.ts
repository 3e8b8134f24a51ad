// Adjusts how the library reads cross-reference sections. It offers no hook, so its methods are wrapped.
// A section that throws is one that the library could not read, and the file then counts as repaired.
import { type XRefEntry, XRefParser } from '#libpdf';
import { Unreadable } from './objects.js';

const MAX_BLANKS = 48;
const { parseAt, parseSubsection } = XRefParser.prototype;

XRefParser.prototype.parseAt = function (offset) {
  // Offsets often point at the line end before a section, where the library gives up.
  const blanks = this.scanner.bytes.subarray(offset, offset + MAX_BLANKS).findIndex((byte) => byte > 0x20);
  const section = parseAt.call(this, offset + Math.max(0, blanks));
  const hybrid = section.trailer.getNumber('XRefStm')?.value;
  if (hybrid !== undefined) refuseOverlap(section.entries, parseAt.call(this, hybrid).entries);
  return section;
};

XRefParser.prototype.parseSubsection = function (entries) {
  const added = new Map<number, XRefEntry>();
  parseSubsection.call(this, added);
  refuseOverlap(entries, added);
  for (const [number, entry] of added) entries.set(number, entry);
};

/** Of two entries for one object in one section, Poppler takes the first and the library the last. */
function refuseOverlap(entries: Map<number, XRefEntry>, more: Map<number, XRefEntry>): void {
  for (const [number, entry] of more) {
    const earlier = entries.get(number);
    if (earlier && number !== 0 && JSON.stringify(earlier) !== JSON.stringify(entry)) {
      throw new Unreadable(`object ${number} is listed twice`);
    }
  }
}
