import { createDecipheriv, createHash } from 'node:crypto';
import * as library from '#libpdf';
import { asBuffer, type Holder, type Objects, type PdfDict, type PdfRef, Unreadable } from './objects.js';

const AES_BLOCK = 16;
/** Files state their key length wrongly, or in the wrong unit. Only the right one fits the password. */
const KEY_BYTES = [16, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const CIPHERS = new Map<unknown, Cipher>([
  ['V2', 'RC4'],
  ['AESV2', 'AES-128'],
  ['AESV3', 'AES-256'],
]);

type Cipher = 'RC4' | 'AES-128' | 'AES-256';

/** Neither the password that was given nor the empty one opens the file. */
export class WrongPassword extends Unreadable {}

export interface Security {
  decryptString(data: Uint8Array, ref: PdfRef): Uint8Array;
  decryptStream(data: Buffer, ref: PdfRef, dict: PdfDict): Buffer;
  encryption: {
    algorithm: Cipher;
    revision: number;
    keyLengthBits: number;
    permissionsRaw: number;
    encryptMetadata: boolean;
  };
}

/** Null for a file that is not encrypted. `objects` must not decrypt. */
export function unlock(objects: Objects, trailer: Holder, password = ''): Security | null {
  const dict = objects.dict(trailer, 'Encrypt');
  if (!dict) return null;
  const revision = objects.integer(dict, 'R') ?? 0;
  if (objects.name(dict, 'Filter') !== 'Standard' || revision < 2 || revision > 6) {
    throw new Unreadable('it is encrypted for a certificate, or in an unknown way');
  }
  const [strings, streams] = ['StrF', 'StmF'].map((key) => {
    const filter = objects.dict(objects.dict(dict, 'CF'), objects.name(dict, key) ?? 'Identity');
    return (objects.integer(dict, 'V') ?? 0) < 4 ? 'RC4' : CIPHERS.get(objects.name(filter, 'CFM'));
  });
  const permissionsRaw = objects.number(dict, 'P') ?? 0;
  const encryptMetadata = String(objects.get(dict, 'EncryptMetadata')) !== 'false';
  const id = objects.resolve(objects.array(trailer, 'ID')?.[0]);
  const [owner, user] = [stringOf(objects, dict, 'O', 48), stringOf(objects, dict, 'U', 48)];
  const keyFor = (secret: Uint8Array): Uint8Array | null => {
    if (revision >= 5) {
      return (
        library.verifyUserPasswordR56(secret, user, stringOf(objects, dict, 'UE', 32), revision).encryptionKey ??
        library.verifyOwnerPasswordR56(secret, owner, stringOf(objects, dict, 'OE', 32), user, revision).encryptionKey
      );
    }
    const file = [owner.subarray(0, 32), user, permissionsRaw, id instanceof Uint8Array ? id : Buffer.of()] as const;
    return firstOf(KEY_BYTES, (length) =>
      firstOf(
        [library.verifyUserPassword, library.verifyOwnerPassword],
        (verify) => verify(secret, ...file, length, revision, encryptMetadata).encryptionKey,
      ),
    );
  };
  const key = firstOf(spellings(password), keyFor);
  // Such a file locks only its attachments.
  if (!key && !strings && !streams) return null;
  if (!key) throw new WrongPassword('the password is wrong or missing');

  const isClear = (stream: PdfDict): boolean =>
    (stream.get('Type') === 'Metadata' && !encryptMetadata) ||
    stream.get('Type') === 'XRef' ||
    (objects.list(stream, 'Filter')[0] === 'Crypt' &&
      (objects.name(objects.list(stream, 'DecodeParms')[0], 'Name') ?? 'Identity') === 'Identity');
  const algorithm = revision >= 5 ? 'AES-256' : (streams ?? 'AES-128');
  return {
    decryptString: (data, ref) => decrypt(strings, key, ref, asBuffer(data)),
    decryptStream: (data, ref, stream) => (isClear(stream) ? data : decrypt(streams, key, ref, data)),
    encryption: { algorithm, revision, keyLengthBits: 8 * key.length, permissionsRaw, encryptMetadata },
  };
}

/** The standard asks for PDFDocEncoding up to revision 4 and for SASLprep after it, but many writers take UTF-8. */
function spellings(password: string): Uint8Array[] {
  const composed = password.normalize('NFC');
  const prepared = password.replace(/\p{Default_Ignorable_Code_Point}/gu, '').normalize('NFKC');
  const texts = [...new Set([password, composed, password.normalize('NFD'), prepared, ''])];
  const legacy = /[^ -~]/.test(composed) && library.canEncodePdfDoc(composed);
  return [...texts.map((text) => Buffer.from(text)), ...(legacy ? [library.encodePdfDocEncoding(composed)] : [])];
}

function decrypt(cipher: Cipher | undefined, fileKey: Uint8Array, ref: PdfRef, data: Buffer): Buffer {
  if (!cipher) return data;
  const { number, generation } = ref;
  const place = Buffer.of(number, number >> 8, number >> 16, generation, generation >> 8);
  const hash = createHash('md5').update(fileKey).update(place);
  if (cipher === 'RC4') return asBuffer(library.rc4(hash.digest().subarray(0, fileKey.length + 5), data));
  if (data.length < AES_BLOCK) return data;
  const key = fileKey.length === 32 ? fileKey : hash.update('sAlT').digest();
  const aes = createDecipheriv(`aes-${8 * key.length}-cbc`, key, data.subarray(0, AES_BLOCK)).setAutoPadding(false);
  const padded = aes.update(data.subarray(AES_BLOCK));
  // Like Poppler, believe the last byte of the padding, and drop the last block if it makes no sense.
  return padded.subarray(0, -Math.min(padded.at(-1) || AES_BLOCK, AES_BLOCK));
}

/** Cut or filled with zeros, since writers get these lengths wrong. */
function stringOf(objects: Objects, dict: PdfDict, key: string, length: number): Buffer {
  const value = objects.get(dict, key);
  if (!(value instanceof Uint8Array)) throw new Unreadable('its encryption cannot be read');
  return Buffer.concat([value, Buffer.alloc(length)]).subarray(0, length);
}

function firstOf<T>(items: T[], attempt: (item: T) => Uint8Array | null): Uint8Array | null {
  return items.reduce<Uint8Array | null>((key, item) => key ?? attempt(item), null);
}
