import { boxFromEdges, POINTS_PER_INCH } from '../../../model/box.js';
import type { PdfFile } from '../../../model/input.js';
import type { Word } from '../../../model/words.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { popplerVersion } from './installed.js';
import { describeFailure, runPoppler } from './run.js';

/** Poppler drops characters that are narrower than 3 pixels once a page has many. */
const SCALE = 4;
const WORD = /<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">([^<]*)<\/word>/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };

/** A page's words as Poppler listed them. Equal listings need no parsing. */
export type WordListing = { listing: string } | { listing: null; failure: string };

/** Lists the words of `count` pages from `first`. A page that hangs or crashes Poppler costs only itself. */
export async function listWords(
  file: PdfFile,
  first: number,
  count: number,
  timeoutSeconds: number,
  workspace: Workspace,
): Promise<WordListing[]> {
  const args = [
    '-bbox',
    '-cropbox',
    '-enc',
    'UTF-8',
    '-r',
    POINTS_PER_INCH * SCALE,
    '-f',
    first,
    '-l',
    first + count - 1,
  ];
  const result = await workspace.slot(() =>
    runPoppler('pdftotext', args, { file, output: '-', signal: workspace.signal, timeoutSeconds }),
  );
  // The output is not always XML, but `<` is escaped in all that comes from the file.
  const pages = [...result.stdout.matchAll(/<page [^>]*>(.*?)<\/page>/gs)].map(([, listing = '']) => ({ listing }));
  if (result.outcome === 'done' && pages.length === count) return pages;
  // A Poppler that is too old is no fault of the page.
  await popplerVersion(workspace.signal);
  if (count === 1) return [{ listing: null, failure: describeFailure(result, timeoutSeconds) }];
  const singly = Array.from({ length: count }, (_, index) =>
    listWords(file, first + index, 1, timeoutSeconds, workspace),
  );
  return (await Promise.all(singly)).flat();
}

/** The words as extracted: right-to-left ones are in visual order, and nothing is normalised. */
export function parseWords(listing: string): Word[] {
  return Array.from(listing.matchAll(WORD), ([, left, top, right, bottom, text = '']) => ({
    text: text.includes('&') ? text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity) : text,
    box: boxFromEdges(Number(left) / SCALE, Number(top) / SCALE, Number(right) / SCALE, Number(bottom) / SCALE),
  }));
}
