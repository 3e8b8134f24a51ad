import { type Box, toPixels, toPoints, translate } from '../model/box.js';
import type { FrameFile } from '../model/frames.js';
import type { PixelMasks } from '../model/masks.js';
import type { Pair } from '../model/sides.js';
import { blocksNear, CellMap, differingCells } from './cells.js';
import { type Drift, driftInPixels } from './drift.js';
import { frameLoader } from './frame.js';
import { CELL, withArena } from './kernels.js';
import { applyMasks, type Placement, skipBlanks } from './masks.js';
import { opposite } from './shift.js';

/** One pixel is 0.12 pt: the slack that drawing needs is then below the smallest change in 5 pt type. */
export const SECOND_LOOK_DPI = 600;
/** As in assembly/close-look.ts. */
const CHANGED_WORD = 2;
const BLOCK = 8 * CELL;

export interface SliceJob extends Placement {
  /** Of one size. */
  files: Pair<FrameFile>;
  masks: PixelMasks;
  drift: Drift;
  /** Where to look, in the pixels of the original's page. */
  doubts: Box[];
  /** Where to look hardest, in points. */
  changedWords: Box[];
}

/** The boxes, in points, where a sharper drawing of a slice shows more than drift. */
export async function secondLook(job: SliceJob): Promise<Box[]> {
  const load = await frameLoader(job.files);
  return withArena((arena) => {
    const frames = load(arena);
    const { original, candidate } = frames;
    const origin = job.origin.original;
    applyMasks(arena, frames, job.masks, job);
    const suspect = differingCells(arena, frames);
    const doubted = new CellMap(arena, original);
    doubted.paint(
      job.doubts.map((box) => translate(box, opposite(origin))),
      1,
    );
    const words = new CellMap(arena, original);
    words.paint(
      job.changedWords.map((box) => translate(toPixels(box, job.dpi), opposite(origin))),
      CHANGED_WORD,
    );
    const [suspects, doubts, flags] = [suspect.bytes, doubted.bytes, words.bytes];
    for (let index = 0; index < suspects.length; index++) if (doubts[index] === 0) suspects[index] = 0;
    const cells = suspect.boxes();
    for (let index = flags.indexOf(CHANGED_WORD); index >= 0; index = flags.indexOf(CHANGED_WORD, index + 1)) {
      if (suspects[index] !== 0) suspects[index] = CHANGED_WORD;
    }

    const changed = new CellMap(arena, original);
    const { left, right, up, down } = driftInPixels(job.drift, job.dpi);
    const scratch = arena.allocate(arena.kernels.prepareCloseLook(left, right, up, down, 0));
    arena.kernels.prepareCloseLook(left, right, up, down, scratch);
    skipBlanks(arena, original, job.masks, job, Math.max(-left, right, -up, down));
    for (const { x, y } of blocksNear(cells, original, BLOCK, 1)) {
      arena.kernels.lookAtBlock(
        original.address,
        candidate.address,
        original.width,
        original.height,
        x / CELL,
        y / CELL,
        suspect.address,
        changed.address,
      );
    }
    return changed.boxes().map((box) => toPoints(translate(box, origin), job.dpi));
  });
}
