import type { PdfFile } from '../model/input.js';
import type { Settings } from '../model/settings.js';
import { readHead } from '../runtime/bytes.js';

/** A zip, an empty zip, and the container of encrypted and legacy Word files. */
const WORD_START = /^(504b0304|504b0506|d0cf11e0)/;
const HEAD_BYTES = 1024;

/** By content. Only what is neither a PDF nor a Word file goes by its name, to be refused as what it was meant to be. */
export function isWordFile({ name, path }: PdfFile): boolean {
  const head = readHead(path, HEAD_BYTES);
  return startsAsWord(head) || (isWordName(name) && !head.includes('%PDF-'));
}

export function startsAsWord(bytes: Uint8Array): boolean {
  return WORD_START.test(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
}

export function isWordName(name: string): boolean {
  return /\.(doc|do[ct][xm])$/i.test(name);
}

/** Whether the checks that were named need a Word file converted. */
export function namesPages({ chosen, checks }: Settings): boolean {
  return chosen.includes('checks') && checks.some((check) => check !== 'structure');
}
