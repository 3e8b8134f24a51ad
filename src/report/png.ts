import type { Size } from '../model/box.js';

/** An 8-bit grey or RGB image as its file holds it. */
export interface PackedImage extends Size {
  channels: 1 | 3;
  /** Deflated rows, each led by the number of its filter. */
  data: Buffer;
}

/** By colour type. */
const CHANNELS: Record<number, PackedImage['channels']> = { 0: 1, 2: 3 };

/** Opens a PNG without decoding it. Null for the kinds that neither Poppler nor this program writes. */
export function unwrapPng(png: Buffer): PackedImage | null {
  const [depth, channels, interlaced] = [png.readUInt8(24), CHANNELS[png.readUInt8(25)], png.readUInt8(28)];
  if (depth !== 8 || !channels || interlaced) return null;
  const parts: Buffer[] = [];
  // After an 8-byte signature, each chunk is a length, a type, its data and a checksum.
  for (let at = 8; at + 12 <= png.length; at += 12 + png.readUInt32BE(at)) {
    const type = png.toString('latin1', at + 4, at + 8);
    if (type === 'IDAT') parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20), channels, data: Buffer.concat(parts) };
}
