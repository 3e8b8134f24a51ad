// Where the matchers keep snapshots, and what a file's name says of its test.

import { basename, dirname, join } from 'node:path';
import { sha256 } from '../model/digest.js';

export const FOLDER = '__pdf_snapshots__';

/** The documents that have a matcher, by their extension. */
export const KINDS = {
  pdf: { noun: 'PDF', matcher: 'toMatchPdfSnapshot' },
  docx: { noun: 'Word file', matcher: 'toMatchDocxSnapshot' },
} as const;

export type Extension = keyof typeof KINDS;

/** In characters, of up to four bytes each; a file's name may have 255 bytes. */
const LONGEST_SLUG = 56;
/** A snapshot, or what its failure left beside it. */
const OURS = /^((.+)-[0-9a-f]{8}-\d+)\.(?:diff\.html|(?:received-[0-9a-f]{8}\.)?(?:pdf|docx))$/u;

export function folderOf(testFile: string): string {
  return join(dirname(testFile), FOLDER, basename(testFile));
}

/** The hash keeps apart the titles that differ only in what a portable file name cannot hold. */
export function stemOf(key: string, count: number): string {
  const slug = [...slugOf(key)].slice(0, LONGEST_SLUG).join('').replace(/-$/, '');
  return `${slug || 'test'}-${shortHash(key)}-${count}`;
}

/** Undefined for a name that no matcher gives. */
export function parseName(name: string): { stem: string; slug: string } | undefined {
  const [, stem, slug] = OURS.exec(name) ?? [];
  return stem && slug ? { stem, slug } : undefined;
}

/** Whether a test with this title could give this slug, with any hint. Both are as `slugOf` gives them. */
export function mayGive(title: string, slug: string, wasCut = isCut(slug)): boolean {
  return title === '' || `${slug}-`.startsWith(`${title}-`) || (wasCut && title.startsWith(slug));
}

export function isCut(slug: string): boolean {
  return [...slug].length >= LONGEST_SLUG - 1;
}

export function slugOf(title: string): string {
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
}

export function shortHash(data: string | Uint8Array): string {
  return sha256(data).slice(0, 8);
}
