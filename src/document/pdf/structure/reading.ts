import { isUtf8 } from 'node:buffer';
import { asBuffer, decodeName, decodeText } from '../objects/objects.js';

/** What a version of the format makes of a file's bytes. A stored snapshot is compared with one that is read alike. */
export interface Reading {
  text(string: Uint8Array): string;
  name(name: string): string;
  uri(string: Uint8Array): string;
  xml(packet: Buffer): string;
  /** The content to interpret. `lacks` tells of a resource that a form must borrow from what draws it. */
  content(data: Buffer, lacks?: (category: string, name: string) => boolean): Buffer;
  /** Whether a reference to a free object is null, and an entry that is null is absent. */
  knowsNull: boolean;
  /** Whether it records the keys that version 2 added. */
  hasAdditions: boolean;
}

export const READING: Reading = {
  text: decodeText,
  name: decodeName,
  uri: decodeUri,
  xml: decodeXml,
  content: (data) => data,
  knowsNull: true,
  hasAdditions: true,
};

/** A URI is UTF-8 without a mark. Other bytes are shown as a browser would send them. */
function decodeUri(string: Uint8Array): string {
  const bytes = asBuffer(string);
  if (/^(feff|fffe|efbbbf)/.test(bytes.toString('hex', 0, 3))) return decodeText(bytes);
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('latin1')
    .replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** XMP may be in UTF-8, UTF-16 or UTF-32. The zeros around its first `<` tell which. */
function decodeXml(packet: Buffer): string {
  const start = packet.indexOf('<');
  const zerosAfter = (count: number): boolean =>
    packet.subarray(start + 1, start + 1 + count).every((byte) => byte === 0);
  if (start < 0 || !zerosAfter(1)) {
    // Padding may be anything. Older writers use Latin-1, whatever they declare.
    return packet.toString(
      isUtf8(packet.subarray(Math.max(0, start), packet.lastIndexOf('>') + 1)) ? 'utf8' : 'latin1',
    );
  }
  const width = zerosAfter(3) ? 4 : 2;
  const isLittleEndian = start % width === 0;
  let text = '';
  for (let at = 0; at + width <= packet.length; at += width) {
    const code = isLittleEndian ? packet.readUIntLE(at, width) : packet.readUIntBE(at, width);
    text += String.fromCodePoint(Math.min(code, 0x10ffff));
  }
  return text;
}
