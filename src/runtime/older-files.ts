// What stands at an output's path. A file of ours is removed, a document is refused, and other text may be replaced.
import { readHead, readTail } from './bytes.js';
import { isReplaced, refusal, writing } from './safe-write.js';

/** Enough for a report's title, which holds two paths. */
const END_BYTES = 2 ** 16;
/** Whatever is not text, and the documents and images that can be. */
const DOCUMENT = /\0|%PDF-|<svg\b|<\?mso-application|^(%!PS|\{\\rtf|P[1-7]\s+[\d#])/;

/** The start and then the end of the file that `writeWhole(path)` would replace; empty if there is none. */
export function olderText(path: string): string {
  return writing(path, () => (isReplaced(path) ? `${readHead(path, END_BYTES)}${readTail(path, END_BYTES)}` : ''));
}

/** For a path that holds no file of ours. */
export function checkNoDocument(path: string): void {
  if (!DOCUMENT.test(olderText(path))) return;
  throw refusal(path, 'it holds a document or image that this program did not write; move it, or choose another path');
}
