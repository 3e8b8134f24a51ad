import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PDF } from '@libpdf/core';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import { discard } from '../../document/frame-files.js';
import { drawPages } from '../../document/pdf/poppler/frames.js';
import { known } from '../../model/answer.js';
import { type Box, boxOf, clip, grow, type Size, scale, toPixels } from '../../model/box.js';
import type { FrameFile } from '../../model/frames.js';
import { IDENTITY, invert, scaleOf, transformBox } from '../../model/matrix.js';
import { readInto } from '../../runtime/bytes.js';
import { usableJobs } from '../../runtime/limits.js';
import type { Workspace } from '../../runtime/workspace.js';
import { plainRows } from '../html/patch.js';
import { readImage } from '../images.js';
import { unwrapPng } from '../png.js';
import { flip, type OwnPage } from './own-page.js';

/** A copied page, with the picture of the page itself. */
export interface Copy extends OwnPage {
  picture: string;
  dpi: number;
  size: Size;
}

/** Levels of 255 by which a copy's pixel may differ, from rounding where transparent things are blended. */
const ROUNDING = 3;
/** Poppler draws an attachment's icon this large, in points, whatever its box. */
const ICON = 24;
const TIMEOUT_SECONDS = 60;

/** Those of `copies`, which are the pages of `pdf`, that Poppler draws as their pictures show them. */
export async function faithfulCopies<C extends Copy>(pdf: PDF, copies: C[]): Promise<C[]> {
  if (copies.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), 'pdf-perceptual-compare-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const forgetExit = onExit(remove);
  try {
    return await drawAndCompare(pdf, copies, workspaceIn(folder));
  } finally {
    remove();
    forgetExit();
  }
}

async function drawAndCompare<C extends Copy>(pdf: PDF, copies: C[], workspace: Workspace): Promise<C[]> {
  const pages = copies.map(({ size, toPage }) => scale(boxOf(size), scaleOf(toPage)));
  const document = { path: workspace.tempPath('copies.pdf'), pages, openingMessages: [] };
  await writeFile(document.path, await pdf.save());
  const isFaithful = async (copy: Copy, index: number): Promise<boolean> => {
    const options = { dpi: copy.dpi / scaleOf(copy.toPage), format: 'ppm', timeoutSeconds: TIMEOUT_SECONDS } as const;
    const drawn = await drawPages(document, index + 1, 1, options, workspace);
    const frame = known(drawn[0])?.frame;
    const alike = frame !== undefined && (await looksAlike(frame, copy));
    discard(drawn);
    return alike;
  };
  const verdicts = await Promise.all(copies.map((copy, index) => workspace.batch(() => isFaithful(copy, index))));
  return copies.filter((_, index) => verdicts[index]);
}

/** `withWorkspace` takes turns, and might wait for the very run whose report this is. */
function workspaceIn(folder: string): Workspace {
  const jobs = usableJobs();
  const limit = pLimit(jobs);
  let paths = 0;
  return {
    jobs,
    signal: new AbortController().signal,
    startedAt: Date.now(),
    tempPath: (name) => join(folder, `${++paths}-${name}`),
    slot: (work) => work(),
    batch: (work) => limit(work),
  };
}

async function looksAlike(frame: FrameFile, { picture, dpi, size, toPage, dropped }: Copy): Promise<boolean> {
  const image = unwrapPng(await readImage(picture));
  const rows = image?.width === frame.width && image.height === frame.height && (await plainRows(image));
  if (!image || !rows) return false;
  const stride = 3 * frame.width;
  const drawn = readInto(Buffer.alloc(stride * frame.height), frame.path, frame.offset);
  const displayed = (box: Box): Box => flip(transformBox(box, invert(toPage) ?? IDENTITY), size);
  const holes = dropped.map((box) => clip(toPixels(grow(displayed(box), ICON), dpi), boxOf(frame)));
  return rows.every((row, y) => {
    const open = holes.filter((hole) => y >= hole.y && y < hole.y + hole.height);
    for (let at = 0; at < stride; at++) {
      const wanted = row[image.channels === 3 ? at : (at / 3) | 0] as number;
      if (Math.abs(wanted - (drawn[y * stride + at] as number)) <= ROUNDING) continue;
      if (!open.some(({ x, width }) => at >= 3 * x && at < 3 * (x + width))) return false;
    }
    return true;
  });
}
