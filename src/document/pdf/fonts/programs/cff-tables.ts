import { Unreadable } from '../../objects/objects.js';
import { ESCAPED, twoByteNumber } from './charstring.js';

/** A list of pieces of data. */
export interface Index {
  count: number;
  /** Where the data after it starts. */
  end: number;
  get(number: number): Buffer | undefined;
}

/** The operands of each key. */
export type Dict = Map<number, number[]>;

export const EMPTY_INDEX: Index = { count: 0, end: 0, get: () => undefined };
const NIBBLES = [...'0123456789.E', 'E-', '', '-'];

export function readIndex(data: Buffer, start: number): Index {
  const count = data.readUInt16BE(start);
  if (count === 0) return { ...EMPTY_INDEX, end: start + 2 };
  const size = data.readUInt8(start + 2);
  const base = start + 2 + (count + 1) * size;
  const offset = (number: number): number => base + data.readUIntBE(start + 3 + number * size, size);
  const end = offset(count);
  if (size > 4 || end <= base || end > data.length) throw new Unreadable('odd font index');
  const get = (number: number): Buffer | undefined => {
    if (!Number.isInteger(number) || number < 0 || number >= count) return undefined;
    const [from, to] = [offset(number), offset(number + 1)];
    return from > base && from <= to && to <= end ? data.subarray(from, to) : undefined;
  };
  return { count, end, get };
}

export function readDict(data: Buffer | undefined): Dict {
  if (!data) throw new Unreadable('a font dictionary is missing');
  const dict: Dict = new Map();
  let operands: number[] = [];
  for (let at = 0; at < data.length; ) {
    const byte = data.readUInt8(at++);
    if (byte === 28 || byte === 29) {
      const size = byte === 28 ? 2 : 4;
      operands.push(data.readIntBE(at, size));
      at += size;
    } else if (byte === 30) {
      let digits = '';
      while (!digits.includes('f', digits.length - 2)) digits += data.readUInt8(at++).toString(16).padStart(2, '0');
      const nibbles = [...digits.slice(0, digits.indexOf('f'))];
      operands.push(Number.parseFloat(nibbles.map((digit) => NIBBLES[Number.parseInt(digit, 16)]).join('')) || 0);
    } else if (byte === 255 || byte === 31) throw new Unreadable('odd font dictionary');
    else if (byte >= 247) operands.push(twoByteNumber(byte, data.readUInt8(at++)));
    else if (byte >= 32) operands.push(byte - 139);
    else {
      dict.set(byte === 12 ? ESCAPED + data.readUInt8(at++) : byte, operands);
      operands = [];
    }
  }
  return dict;
}

/** For each glyph, its CID or the number of its name. */
export function readCharset(data: Buffer, start: number, count: number): number[] {
  const format = data.readUInt8(start);
  if (format > 2) throw new Unreadable('odd character set');
  const ids = [0];
  // The format is also the number of bytes that say how many more ids follow the first of a run.
  for (let at = start + 1; ids.length < count; at += 2 + format) {
    const first = data.readUInt16BE(at);
    const last = first + (format === 0 ? 0 : data.readUIntBE(at + 2, format));
    for (let id = first; id <= last && ids.length < count; id++) ids.push(id);
  }
  return ids;
}

/** For each code, the number of its name. */
export function readCodes(data: Buffer, start: number, charset: number[]): (number | undefined)[] {
  const [flags, count] = [data.readUInt8(start), data.readUInt8(start + 1)];
  const format = flags & 0x7f;
  if (format > 1) throw new Unreadable('odd encoding');
  const ids: (number | undefined)[] = [];
  let at = start + 2;
  for (let run = 0, glyph = 1; run < count; run++) {
    const first = data.readUInt8(at++);
    const last = first + (format === 0 ? 0 : data.readUInt8(at++));
    for (let code = first; code <= last && glyph < charset.length; code++) ids[code] = charset[glyph++];
  }
  const supplements = flags & 0x80 ? data.readUInt8(at++) : 0;
  for (let left = supplements; left > 0; left--, at += 3) ids[data.readUInt8(at)] = data.readUInt16BE(at + 1);
  return ids;
}

/** For each glyph of a CID-keyed font, which of its inner fonts it belongs to. */
export function readSelection(data: Buffer, start: number, count: number): Uint8Array {
  const format = data.readUInt8(start);
  if (format === 0 && start + count < data.length) return data.subarray(start + 1, start + 1 + count);
  if (format !== 3) throw new Unreadable('odd font selection');
  const fonts = new Uint8Array(count);
  for (let left = data.readUInt16BE(start + 1), at = start + 3; left > 0; left--, at += 3) {
    const [first, end] = [data.readUInt16BE(at), data.readUInt16BE(at + 3)];
    if (end < first) throw new Unreadable('odd font selection');
    fonts.fill(data.readUInt8(at + 2), first, end);
  }
  return fonts;
}
