import { constants, crc32, deflateSync } from 'node:zlib';
import type { Size } from '../model/box.js';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const COLOUR_TYPES = { 1: 0, 3: 2 };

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

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
