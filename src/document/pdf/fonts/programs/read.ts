import { Unreadable } from '../../objects/objects.js';
import { Cff } from './cff.js';
import type { Program } from './program.js';
import { tableDirectory } from './sfnt.js';
import { TrueType } from './truetype.js';
import { Type1 } from './type1.js';

const PFB_MARK = 0x80;

/** Like Poppler, it goes by the data, not by what the font's dictionary calls it. */
export function readProgram(data: Buffer): Program {
  const tables = new Map(tableDirectory(data).map(({ tag, start, end }) => [tag, data.subarray(start, end)]));
  const compact = tables.get('CFF ');
  if (compact && data.toString('latin1', 0, 4) === 'OTTO') {
    return new Cff(compact, { unitsPerEm: tables.get('head')?.readUInt16BE(18) });
  }
  if (tables.has('glyf')) return new TrueType(data, tables);
  if (data[0] === 1 && data[1] === 0) return new Cff(data);
  if (data[0] === PFB_MARK || data.toString('latin1', 0, 2) === '%!') return new Type1(data);
  throw new Unreadable('the font is of an unknown kind');
}
