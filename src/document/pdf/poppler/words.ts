import type { Answer } from '../../../model/answer.js';
import { boxFromEdges, POINTS_PER_INCH } from '../../../model/box.js';
import type { Word } from '../../../model/words.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { normaliseWords } from '../../../text/normalise.js';
import { describeFailure, runPoppler } from './run.js';

/** Poppler drops characters that are narrower than 3 pixels once a page has many. */
const SCALE = 4;
const WORD = /<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">([^<]*)<\/word>/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };

/** Lists the words of `count` pages from `first`. A page that hangs or crashes Poppler costs only itself. */
export async function listWords(
  path: string,
  first: number,
  count: number,
  userUnit: number,
  timeoutSeconds: number,
  workspace: Workspace,
): Promise<Answer<Word[]>[]> {
  const range = ['-f', first, '-l', first + count - 1];
  const args = ['-bbox', '-cropbox', '-enc', 'UTF-8', '-r', POINTS_PER_INCH * SCALE * userUnit, ...range, path, '-'];
  const result = await workspace.slot(() =>
    runPoppler('pdftotext', args, { signal: workspace.signal, timeoutSeconds }),
  );
  // The output is not always XML, but `<` is escaped in all that comes from the file.
  const pages = [...result.stdout.matchAll(/<page [^>]*>(.*?)<\/page>/gs)].map(([, listing = '']) =>
    normaliseWords(parseWords(listing)),
  );
  if (result.outcome === 'done' && pages.length === count) return pages;

  if (count === 1) return [{ unknown: describeFailure(result, timeoutSeconds) }];
  const singly = Array.from({ length: count }, (_, index) =>
    listWords(path, first + index, 1, userUnit, timeoutSeconds, workspace),
  );
  return (await Promise.all(singly)).flat();
}

/** The words as extracted: right-to-left ones are in visual order, and nothing is normalised. */
function parseWords(listing: string): Word[] {
  return Array.from(listing.matchAll(WORD), ([, left, top, right, bottom, text = '']) => ({
    text: text.includes('&') ? text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity) : text,
    box: boxFromEdges(Number(left) / SCALE, Number(top) / SCALE, Number(right) / SCALE, Number(bottom) / SCALE),
  }));
}
