import { digest } from '../../objects/digest.js';
import { Unreadable } from '../../objects/objects.js';
import { once, onceForEach } from '../lazy.js';
import { Cff } from './cff.js';
import type { Program } from './program.js';
import { tableDirectory } from './sfnt.js';
import { TrueType } from './truetype.js';
import { Type1 } from './type1.js';

const PFB_MARK = 0x80;

/** So many programs are remembered, each of up to so many bytes. */
const REMEMBERED = { programs: 64, bytes: 2 ** 18 };

const programs = new Map<string, Program>();

/** Both files of a pair mostly embed the same programs, whose glyphs are then run only once. */
export function readProgram(data: Buffer): Program {
  if (data.length > REMEMBERED.bytes) return parse(data);
  const key = digest(data);
  const program = programs.get(key) ?? remembering(parse(Buffer.from(data)));
  if (programs.size >= REMEMBERED.programs) programs.clear();
  programs.set(key, program);
  return program;
}

function remembering(program: Program): Program {
  return {
    encoding: () => program.encoding(),
    byCode: (request) => program.byCode(request),
    byCid: (cid, mapped) => program.byCid(cid, mapped),
    face: once(() => program.face()),
    describe: onceForEach((glyph) => program.describe(glyph)),
    outline: onceForEach((glyph) => program.outline(glyph)),
  };
}

/** Like Poppler, it goes by the data, not by what the font's dictionary calls it. */
function parse(data: Buffer): Program {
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
