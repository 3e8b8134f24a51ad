import { asBuffer } from '../objects/objects.js';

const BLOCK = /\s(\d+)\s+begin((?:bf|cid)(?:char|range))\s([^n]*)end\2(?=\s)/g;
const TEXT = '<(?:[\\da-f]{4}){1,8}>\\s*';
const ANY_CODE = '<(?:[\\da-f]{2}){1,4}>\\s*';

/** Poppler and the library agree on a Unicode map in the plainest form. Each has its own way with the others. */
export function isPlainUnicodeMap(data: Uint8Array, codeBytes: number): boolean {
  const code = `<([\\da-f]{${2 * codeBytes}})>\\s*`;
  return isPlain(data, { bfchar: code + TEXT, bfrange: `${code}${code}(?:${TEXT}|\\[\\s*(?:${TEXT})+\\]\\s*)` });
}

/** The same for a map from codes to CIDs. */
export function isPlainCidMap(data: Uint8Array): boolean {
  return isPlain(data, { cidchar: `${ANY_CODE}\\d+\\s+`, cidrange: `${ANY_CODE}${ANY_CODE}\\d+\\s+` });
}

/** The library's parser never gets past a brace or a stray parenthesis, so they are blanked. */
export function withoutStrayMarks(data: Uint8Array): Uint8Array {
  const source = asBuffer(data).toString('latin1');
  const mended = source.replace(/(%[^\r\n]*|\([^)]*\)?|<<|<[^>]*)|[){}]/g, (_, kept?: string) => kept ?? ' ');
  return mended === source ? data : Buffer.from(mended, 'latin1');
}

/** `forms` has the pattern of an entry for each kind of block that may occur. */
function isPlain(data: Uint8Array, forms: Record<string, string>): boolean {
  // Some writers end the data with a zero byte.
  const source = asBuffer(data).toString('latin1').replace(/\0$/, '');
  if (/[^ -~\t\r\n]/.test(source)) return false;
  const rest = source.replace(BLOCK, (block, count: string, kind: string, body: string) => {
    const form = forms[kind];
    const entries = form ? [...body.trimStart().matchAll(new RegExp(form, 'giy'))] : [];
    const isWhole = entries.reduce((sum, [entry]) => sum + entry.length, 0) === body.trimStart().length;
    const isOrdered = entries.every(([, low = '', high = low]) => low.toLowerCase() <= high.toLowerCase());
    // The library goes by the count, and Poppler by the end of the block.
    return isWhole && isOrdered && entries.length <= Number(count) ? ' § ' : block;
  });
  // Anything but plain words may end the reading early, hide a block, or map codes in another way.
  const words = rest.replace(/%[ -~]*(?=[\r\n])|\([\w +.,-]*\)|<[\da-f]+>|<<|>>/gi, ' ');
  return !/[^\w\s§/+.,[\]-]|usecmap|begin(bf|cid)|endcmap[^§]*§/.test(words);
}
