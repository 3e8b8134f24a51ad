const UNKNOWN_LENGTH = 0xffffffff;
const SHORTEST_HEADER = 11;

/** Whether the last segment of JBIG2 data is shorter than its header says (ITU-T T.88, 7.2). */
export function isJbig2CutShort(data: Buffer): boolean {
  // A file header does not belong in a PDF, and Poppler reports it.
  if (data.toString('latin1', 1, 4) === 'JB2') return false;
  let at = 0;
  while (at + SHORTEST_HEADER <= data.length) {
    const number = data.readUInt32BE(at);
    const pageBytes = data.readUInt8(at + 4) & 0x40 ? 4 : 1;
    const isLong = data.readUInt8(at + 5) >> 5 === 7;
    const referred = isLong ? data.readUInt32BE(at + 5) & 0x1fffffff : data.readUInt8(at + 5) >> 5;
    const referenceBytes = number <= 256 ? 1 : number <= 65536 ? 2 : 4;
    at += 5 + (isLong ? 4 + Math.ceil((referred + 1) / 8) : 1) + referred * referenceBytes + pageBytes + 4;
    const length = at <= data.length ? data.readUInt32BE(at - 4) : 0;
    if (length === UNKNOWN_LENGTH) return false;
    at += length;
  }
  return at > data.length;
}
