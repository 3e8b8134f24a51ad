import { existsSync, lstatSync } from 'node:fs';
import { constants, crc32, deflateSync } from 'node:zlib';
import type { Size } from '../model/box.js';
import { readHead } from '../runtime/bytes.js';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const COLOUR_TYPES = { 1: 0, 3: 2 };
/** Where the chunk that follows the header starts. */
const HEADER_END = 33;
const SOFTWARE = chunk('tEXt', Buffer.from('Software\0pdf-perceptual-compare'));

/** Encodes with Node's native zlib; a JavaScript deflate would cost more than drawing and comparing the page. */
export function encodePng(pixels: Uint8Array, { width, height }: Size, channels: 1 | 3): Buffer {
  const stride = width * channels;
  // Each row starts with its filter type, 0.
  const rows = Buffer.alloc((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const header = Buffer.concat([word(width), word(height), Buffer.of(8, COLOUR_TYPES[channels], 0, 0, 0)]);
  const data = deflateSync(rows, { level: 3, memLevel: constants.Z_MAX_MEMLEVEL, chunkSize: 2 ** 18 });
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), chunk('IDAT', data), chunk('IEND', Buffer.alloc(0))]);
}

/** Names this program in the file. */
export function signPng(png: Uint8Array): Buffer {
  return Buffer.concat([png.subarray(0, HEADER_END), SOFTWARE, png.subarray(HEADER_END)]);
}

/** Tells by the chunks after the header, and by zlib's level. Undefined for a link, and for any other file. */
export function writerOf(path: string): 'signed' | 'encodePng' | 'poppler' | undefined {
  if (!existsSync(path) || !lstatSync(path).isFile()) return undefined;
  const chunks = readHead(path, HEADER_END + SOFTWARE.length).subarray(HEADER_END);
  if (chunks.equals(SOFTWARE)) return 'signed';
  if (/^.{4}IDAT\x78\x5e/s.test(chunks.toString('latin1'))) return 'encodePng';
  return /^.{4}pHYs.{17}IDAT\x78\xda/s.test(chunks.toString('latin1')) ? 'poppler' : undefined;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
