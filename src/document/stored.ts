import { readFileSync } from 'node:fs';
import type { Unknown } from '../model/answer.js';
import { boxOf, POINTS_PER_INCH, toPoints } from '../model/box.js';
import { CompareError } from '../model/errors.js';
import type { FrameFile } from '../model/frames.js';
import { quote } from '../model/printable.js';
import type { Document, PageFacts } from './document.js';
import { pngFrameIn } from './frame-files.js';
import { versionOf } from './snapshot/format.js';

/** An image or a snapshot was searched for damage when it was approved, and depends on no font. */
const NOTHING_HIDDEN: PageFacts = { damage: [], fonts: { substituted: [], complete: true, borrowsResources: false } };

/** The pages that a PNG baseline kept. `paths` may be fewer than the pages that the file had. */
export function storedPages(name: string, pageCount: number, paths: string[], dpi: number): Document {
  const frames = paths.map(readFrame);
  const lacking = { unknown: 'the baseline does not hold this page; lower --max-pages, or update the baseline' };
  return {
    ...nothingKept(name, pageCount),
    pages: Array.from({ length: pageCount }, (_, index) =>
      frames[index] ? toPoints(boxOf(frames[index]), dpi) : null,
    ),
    sizeError: (2 * POINTS_PER_INCH) / dpi,
    draw: async (first, count, options) =>
      Array.from({ length: count }, (_, index) => {
        const frame = frames[first + index - 1];
        return frame && options.dpi === dpi && !options.slice ? { frame, messages: [] } : lacking;
      }),
  };
}

/** The structure snapshot that a baseline kept. */
export function storedSnapshot(path: string, pageCount: number): Document {
  const snapshot = new TextDecoder().decode(readFileSync(path));
  return { ...nothingKept(path, pageCount), snapshot: async () => snapshot, snapshotVersion: versionOf(snapshot) };
}

/** A document that can answer nothing. */
export function nothingKept(name: string, pageCount: number): Document {
  const unknown: Unknown = { unknown: 'the baseline does not keep that; update it with --store pdf' };
  return {
    name,
    pages: Array(pageCount).fill(null),
    sizeError: 0,
    checkWhole: async () => undefined,
    samePages: async (_, pairs) => pairs.map(() => false),
    draw: async (_, count) => Array(count).fill(unknown),
    words: async (_, count) => Array(count).fill(unknown),
    inspect: async () => NOTHING_HIDDEN,

    snapshot: async () => unknown,
  };
}

function readFrame(path: string): FrameFile {
  const frame = pngFrameIn(path);
  if (frame) return frame;
  const mend = 'restore it (with Git LFS, run "git lfs pull"), or update the baseline';
  throw new CompareError('bad-stored-file', `${quote(path)} is not the PNG that Poppler drew; ${mend}.`);
}
