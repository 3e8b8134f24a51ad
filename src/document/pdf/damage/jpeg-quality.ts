const [START, SCAN, QUANTISATION_TABLES] = [0xd8, 0xda, 0xdb];
const COEFFICIENTS = 64;

/**
 * How coarsely a JPEG is quantised: the mean of its first table, which is that of brightness. It is 6 at libjpeg's
 * quality 95, 17 at 85 and 58 at 50, and 0 if there is no table to read.
 */
export function jpegStep(data: Buffer): number {
  const start = data.indexOf(Buffer.from([0xff, START]));
  if (start < 0) return 0;
  // Segments are stepped over whole, since one may hold a thumbnail with tables of its own.
  for (let at = start + 2; at >= 0 && at + 4 <= data.length; at = data.indexOf(0xff, at)) {
    const marker = data[at + 1];
    if (marker === SCAN) break;
    if (marker === QUANTISATION_TABLES) return meanOfTable(data.subarray(at + 4));
    at += marker === 0xff ? 1 : 2 + data.readUInt16BE(at + 2);
  }
  return 0;
}

function meanOfTable(table: Buffer): number {
  const bytes = (table[0] ?? 0) >> 4 === 0 ? 1 : 2;
  if (table.length <= COEFFICIENTS * bytes) return 0;
  let sum = 0;
  for (let index = 0; index < COEFFICIENTS; index++) sum += table.readUIntBE(1 + index * bytes, bytes);
  return sum / COEFFICIENTS;
}
