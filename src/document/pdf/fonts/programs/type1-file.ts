import { Unreadable } from '../../objects/objects.js';

const PFB_MARK = 0x80;
const PFB_END = 3;
const PFB_HEADER_BYTES = 6;
const PRIVATE_KEY = 55665;
const PRIVATE_LEAD_BYTES = 4;

/** The two parts of a Type 1 font, with one character for each byte. */
export function splitType1(file: Buffer): { clear: string; secret: string } {
  const data = file[0] === PFB_MARK ? joinSegments(file) : file;
  const text = data.toString('latin1');
  const start = /currentfile\s+eexec[ \t\r\n]+/.exec(text);
  if (!start || !/^%!(PS-AdobeFont|FontType|PS-Adobe-3\.0 Resource-Font)/.test(text)) throw new Unreadable('odd font');
  const from = start.index + start[0].length;
  const isHex = /^[\da-f]{4}/i.test(text.slice(from, from + 4));
  const cipher = isHex ? Buffer.from(text.slice(from).replace(/\s+/g, ''), 'hex') : data.subarray(from);
  return { clear: text.slice(0, from), secret: decrypt(cipher, PRIVATE_KEY).toString('latin1', PRIVATE_LEAD_BYTES) };
}

export function decrypt(cipher: Buffer, key: number): Buffer {
  const plain = Buffer.allocUnsafe(cipher.length);
  for (let at = 0, state = key; at < cipher.length; at++) {
    const byte = cipher[at] as number;
    plain[at] = byte ^ (state >> 8);
    state = (Math.imul(byte + state, 52845) + 22719) & 0xffff;
  }
  return plain;
}

function joinSegments(file: Buffer): Buffer {
  const segments: Buffer[] = [];
  for (let at = 0; file[at] === PFB_MARK && file[at + 1] !== PFB_END; ) {
    const start = at + PFB_HEADER_BYTES;
    at = start + file.readUInt32LE(at + 2);
    segments.push(file.subarray(start, at));
  }
  return Buffer.concat(segments);
}
